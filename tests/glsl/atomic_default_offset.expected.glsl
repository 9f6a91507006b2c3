#version 430

layout(local_size_x = 1) in;
layout(binding=0,offset=8)uniform atomic_uint;
layout(binding = 0) uniform atomic_uint counter;

void main() {
    atomicCounterIncrement(counter);
}
