// options: {"stage": "comp"}
// Equal calls are separate operations, wanted or not.
#version 430
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Counters { uint counts[4]; uint sums[4]; };

void main() {
    uint at = gl_WorkGroupID.x;
    uint unread = atomicAdd(counts[at], 1u);
    sums[at] = atomicAdd(counts[at], 1u) - atomicAdd(counts[at], 1u);
}
