// A loop whose first test fails goes. What its initializer and its test do stays.
// forbid: for (
// forbid: sin(
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < 0; i++) color += sin(v);
    for (float t = 1.0; t < 0.5; t += 0.1) color *= sin(t * x);
    while (false) color = sin(color);
    for (color.x += 1.0; false;) color = sin(color);
}
