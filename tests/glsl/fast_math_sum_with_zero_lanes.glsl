// options: {"fast_math": true, "minify": true}
// Flipping the signs makes the zeros longer, and regrouping must not flip them back for ever.
// forbid: -0.
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = sin(v) * 3.0 + vec4(-0.75, 0.0, 0.0, 0.0);
}
