#version 430

layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Counters {
    uint counts[4];
    uint sums[4];
};

void main() {
    atomicAdd(counts[gl_WorkGroupID.x], 1u);
    sums[gl_WorkGroupID.x] = atomicAdd(counts[gl_WorkGroupID.x], 1u) - atomicAdd(counts[gl_WorkGroupID.x], 1u);
}
