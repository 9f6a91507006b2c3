#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < 2 && i < n; i++) {
        for (int j = 0; j < 2 && j < n; j++) {
            if (floor(v.x * 4.0) >= 1.0) continue;
            color = color.yzwx + float(j);
        }
    }
}
