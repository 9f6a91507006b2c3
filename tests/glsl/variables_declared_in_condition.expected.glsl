#version 300 es
precision highp float;

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    bool hoisted = v.x > 0.5;
    bool isRunning;
    for (int i = 0; isRunning = i < n;) {
        i++;
        if (hoisted) {
            continue;
        }
        color.x += float(isRunning);
    }
}
