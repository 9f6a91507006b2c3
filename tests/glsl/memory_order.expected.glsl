#version 430

layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Data {
    float data[];
};
shared float tile[4];

void main() {
    float first = data[gl_GlobalInvocationID.x] * 2.0;
    tile[gl_LocalInvocationIndex] = first;
    barrier();
    float opposite = tile[3u - gl_LocalInvocationIndex];
    barrier();
    tile[gl_LocalInvocationIndex] = 0.0;
    data[gl_GlobalInvocationID.x] = opposite;
    data[gl_GlobalInvocationID.x] += data[gl_GlobalInvocationID.x] * 2.0 + first;
}
