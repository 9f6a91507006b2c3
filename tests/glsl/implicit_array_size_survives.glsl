// cannot run: the driver feeds no unsized varying
// expect: coords[2];
// forbid:     weights[
// forbid: spare
#version 120
const bool DETAIL = false;
varying vec4 coords[];
uniform float weights[], spare[];

void main() {
    gl_FragColor = coords[0] * weights[1];
    if (DETAIL) gl_FragColor *= coords[2] * weights[0] * spare[3];
}
