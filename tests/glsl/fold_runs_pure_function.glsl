// forbid: factorial
// forbid: for (
#version 330
in vec4 v;
out vec4 color;

void split(float value, out float whole, out float rest) {
    whole = floor(value);
    rest = value - whole;
}

float factorial(float limit) {
    float whole, rest;
    split(limit, whole, rest);
    vec2 product;
    product.x = 1.0;
    for (float k = 2.0; k < 50.0; k++) {
        if (k > whole) return product.x + rest;
        product.x *= k;
    }
    return 0.0;
}

void main() {
    color = v * factorial(4.5) + factorial(3.0);
}
