// expect: max(sum, 0.000001)
#version 300 es
precision highp float;
in vec4 v;
out vec4 color;

void main() {
    mediump float tiny = max(v.x, 0.000001);
    float sum = tiny + abs(v.y);
    color = vec4(1.0 / max(sum, 0.000001), tiny, sum, 1.0);
}
