#version 330
in vec4 v;
out vec4 color;

void main() {
    vec2 point = sin(v.xy);
    vec2 copy = point;
    point.y += 1.0;
    color = vec4(copy, point);
}
