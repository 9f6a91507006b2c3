// options: {"minify": true}
// cannot run: it is a library
// match: pow\(\w,float\(\w\)\)
#version 330

float pow(float base, int exponent) {
    return exponent == 0 ? 1.0 : pow(base, float(exponent));
}
