// Both arms start by reading what the test writes.
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    float level = v.x;
    if ((level += 0.5) > 1.0) {
        color = vec4(level);
        color.x += x;
    } else {
        color = vec4(level);
        color.y += y;
    }
}
