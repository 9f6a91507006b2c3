#version 330

in vec4 v;
out vec4 color;

void main() {
    mat2 a = mat2(v);
    mat2 b = a * mat2(1.0, 1.0, 1.0, 1.0) + 2.0 / (a + 9.0);
    b = a * b - b * a;
    color = vec4(b[0], b * v.xy - v.xy * b);
}
