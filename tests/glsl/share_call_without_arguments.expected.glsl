#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;
float count = 0.0;

vec2 place() {
    return sin(v.xy * x) + v.zw;
}

float next() {
    return count += y;
}

float offset() {
    return count * x;
}

void main() {
    vec2 first = place();
    vec2 first_1 = first;
    color = vec4(first_1, first * y);
    color.x += offset() * 2.0;
    color.y += next() + next();
    color.z += offset();
}
