// The body reads the uniform `x`, and the caller has a local of that name.
#version 330
uniform float x;
in vec4 v;
out vec4 color;

float scaled(float value) { return value * x; }

void main() {
    float x = sin(v.x);
    color = vec4(scaled(x), x, x * x, 1.0);
}
