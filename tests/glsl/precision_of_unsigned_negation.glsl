// expect: = -wide;
#version 300 es
uniform mediump uint count;
out highp uint result;

void main() {
    highp uint wide = count;
    result = -wide;
}
