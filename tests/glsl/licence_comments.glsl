// expect: Waves 1.0
// forbid: ordinary
#version 330
/*! Waves 1.0 */

// An ordinary comment.
in vec4 v;
out vec4 color;

void main() {
    color = sin(v);
}
