#version 330

in vec4 v;
out vec4 color;

void main() {
    float a = v.x + 1.0;
    float sum = v.y + 1.0;
    float total = sum + 1.0;
    color = vec4(vec2(a, sum) * vec2(v.x, 2.0) + v.y, total * sum, a + total);
}
