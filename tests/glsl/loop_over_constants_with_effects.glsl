// options: {"stage": "comp"}
// Nothing varies in these loops, but they write memory or leave the function.
#version 430
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { float data[]; };

void main() {
    if (gl_WorkGroupID.x > 0u) return;
    data[1] += 1.0;
    for (int i = 0; i < 30; i++) data[0] = 2.0;
    for (int i = 0; i < 30; i++) {
        if (i == 20) return;
    }
    data[0] = 3.0;
}
