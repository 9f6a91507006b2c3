// A call is not constant just because its last argument is.
// expect: max(x, 2.0)
// expect: mix(x, y, 0.5)
#version 330
uniform float x, y;
out vec4 color;

float scaled(float value, float factor) {
    return value * factor;
}

void main() {
    color = vec4(max(x, 2.0), scaled(y, 3.0), 0.0, max(1.0, 2.0));
    if (mix(x, y, 0.5) > 0.5) color.z = 1.0;
}
