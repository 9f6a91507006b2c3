// options: {"stage": "comp"}
// Reads of buffers and shared memory stay between the writes and barriers around them.
#version 430
layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Data { float data[]; };
shared float tile[4];

void main() {
    uint own = gl_LocalInvocationIndex, at = gl_GlobalInvocationID.x;
    float first = data[at] * 2.0;
    tile[own] = first;
    barrier();
    float opposite = tile[3u - own];
    barrier();
    tile[own] = 0.0;
    data[at] = opposite;
    data[at] += data[at] * 2.0 + first;
}
