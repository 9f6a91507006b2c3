#version 330
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    vec2 point = sin(v.xy);
    float before = point.x * 2.0;
    if (v.z > 0.5) point.x += y;
    color = vec4(point, before, 1.0);
}
