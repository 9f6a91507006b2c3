// Each arm sums over the invocations that took it.
// cannot run: Vulkan GLSL
// glslang: --target-env vulkan1.1 -o /dev/null
// expect: v.x > 0.0
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;

void main() {
    if (v.x > 0.0) color = subgroupAdd(v); else color = subgroupAdd(v);
}
