#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    float count = v.x;
    float zero = count++ * 0.0;
    float first = vec2(y, count++).x;
    float chosen = mix(x, count++, 0.0);
    color = vec4(zero, first, chosen, count);
}
