#version 330

in vec4 v;
out vec4 color;

void main() {
    vec2 a_sum = v.xy + 1.0;
    float total = a_sum.y + 1.0;
    color = vec4(a_sum * vec2(v.x, 2.0) + v.y, total * a_sum.y, a_sum.x + total);
}
