#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;

void main() {
    color = v.x > 0.0 ? subgroupAdd(v) : subgroupAdd(v);
}
