// options: {"unroll": 2}
// forbid: gl_SampleMaskIn[1]
#version 450
in vec4 v;
out vec4 color;

void main() {
    int covered = 0;
    for (int i = 0; i < 2; i++) {
        if (i < (gl_NumSamples + 31) / 32) covered += bitCount(gl_SampleMaskIn[i]);
    }
    color = v + covered;
}
