// The spliced arm's `x` must not hide the uniform from the code after it.
// forbid: if (
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (true) {
        float x = sin(v.x);
        color.xy *= vec2(x, x + 1.0);
    }
    color.z += x;
}
