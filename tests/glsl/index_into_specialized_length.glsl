// glslang: -V -o /dev/null
// cannot run: it is for Vulkan
// forbid: lights[1]
// forbid: lights[2]
#version 450
layout(constant_id = 0) const int COUNT = 1;
layout(binding = 0) uniform Lights { vec4 lights[COUNT]; };
layout(location = 0) out vec4 color;

vec4 light(int i) {
    return i < COUNT ? lights[i] : vec4(0.0);
}

void main() {
    color = light(0) + light(1) + light(2);
}
