#version 450

layout(constant_id = 0) const int COUNT = 1;
layout(binding = 0) uniform Lights {
    vec4 lights[COUNT];
};
layout(location = 0) out vec4 color;

void main() {
    color = (0 < COUNT ? lights[0] : vec4(0.0)) + (1 < COUNT ? lights[int(1 < COUNT)] : vec4(0.0)) + (2 < COUNT ? lights[2 * int(2 < COUNT)] : vec4(0.0));
}
