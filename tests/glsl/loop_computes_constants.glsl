// forbid: exp(
#version 330
in vec4 v;
out vec4 color;

void main() {
    float total = 0.0;
    for (int i = -20; i <= 20; i++) total += exp(float(-i * i) / 50.0);
    color = v / total;
}
