#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    int i = 0;
    color = v;
    while (bool isRunning = i < n) {
        i++;
        if (v.x > 0.5) continue;
        color.x += float(isRunning);
    }
}
