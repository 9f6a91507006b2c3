#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    vec2 count = v.xy;
    color.x = (v.z > 0.5 ? vec2(x, count.x++) : v.zw).x;
    color.yzw = vec3(count, 1.0);
}
