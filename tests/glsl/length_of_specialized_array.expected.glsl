#version 450

layout(constant_id = 0) const int COUNT = 2;
layout(location = 0) flat in int n;
layout(location = 0) out vec4 color;

void main() {
    float first[COUNT];
    float second[COUNT];
    float third[COUNT];
    first[n] = 1.0;
    second[n] = first[0];
    third[n] = second[0];
    color = vec4(third[0]);
}
