// options: {"minify": true, "stage": "comp"}
// expect: =gl_GlobalInvocationID.s;
// forbid: [gl_
#version 430
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Sums { float sums[]; };
layout(std430, binding = 1) buffer Terms { float terms[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    sums[index] = sums[index] * 0.5 + terms[index];
    terms[index] = sums[index] - 1.0;
}
