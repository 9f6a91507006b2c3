#version 450

in vec4 v;
out vec4 color;

void main() {
    int covered = 0;
    int hoisted = (gl_NumSamples + 31) / 32;
    for (int i = 0; i < 2; i++) {
        if (i < hoisted) {
            covered += bitCount(gl_SampleMaskIn[i]);
        }
    }
    color = v + float(covered);
}
