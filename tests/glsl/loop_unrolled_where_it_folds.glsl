// forbid: for (
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        if (i == 1) color += v * x;
    }
    for (int once = 0; once < 1; once++) color += sin(color);
}
