#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    vec3 surface_normal = normalize(v.xyz);
    color = vec4(surface_normal * (v.w > 0.5 ? surface_normal.x : x), x);
}
