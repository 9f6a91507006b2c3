// Integers wrap at 32 bits, and floats round to binary32 after each operation.
// forbid: 16777216
// forbid: 2147483647
// forbid: <<
#version 330
in vec4 v;
out vec4 color;

void main() {
    int wrapped = (2147483647 + 2) >> 28;
    uint shifted = (1u << 31u) * 2u + 7u % 4u;
    float rounded = (16777216.0 + 1.0) - 16777216.0;
    color = v * vec4(wrapped, shifted, rounded, int(-2.7) + (3 > 2 ? 7 / 2 : 0));
}
