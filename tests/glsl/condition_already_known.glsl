// The inner test repeats the outer one until `level` is written.
// forbid: sin(
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float level = v.x * x;
    color = v;
    if (level > 0.25) {
        if (level > 0.25) color.x = 2.0; else color = sin(color);
        level -= 0.5;
        if (level > 0.25) color.y = 3.0;
    }
}
