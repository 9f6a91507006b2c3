// The second loop has a `break`, which needs it.
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    do { color *= x; } while (false);
    do {
        if (v.y > 0.5) break;
        color.z = 1.0;
    } while (false);
}
