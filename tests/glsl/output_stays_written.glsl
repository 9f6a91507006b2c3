// options: {"stage": "vert"}
// In 1.10 a program does not link if its fragment shader reads a varying that is never written.
// cannot run: Mesa cannot capture the output that the original never writes
// expect: fog = 0.0;
#version 110
const bool HAS_FOG = false;
attribute vec4 position;
varying float fog;

void main() {
    gl_Position = position;
    if (HAS_FOG) fog = position.z;
}
