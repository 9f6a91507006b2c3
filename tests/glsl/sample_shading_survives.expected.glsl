#version 400

in vec4 v;
out vec4 color;

void main() {
    gl_SampleID;
    color = fract(v * 7.3);
}
