#version 120

varying vec4 coords[];
uniform float weights[];

void main() {
    coords[2];
    gl_FragColor = coords[0] * weights[1];
}
