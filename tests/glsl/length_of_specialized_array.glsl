// glslang: -V -o /dev/null
// cannot run: it is for Vulkan
// forbid: length()
#version 450
layout(constant_id = 0) const int COUNT = 2;
layout(location = 0) flat in int n;
layout(location = 0) out vec4 color;

float first[COUNT];

void main() {
    float second[first.length()];
    float third[second.length()];
    first[n] = 1.0;
    second[n] = first[0];
    third[n] = second[0];
    color = vec4(third[0]);
}
