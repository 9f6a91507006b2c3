#version 330
/*! Waves 1.0 */

in vec4 v;
out vec4 color;

void main() {
    color = sin(v);
}
