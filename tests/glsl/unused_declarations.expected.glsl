#version 430

layout(location = 3) uniform float located;
layout(std140) uniform Settings {
    vec4 spareMember;
};
in vec4 v;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 spareOutput;

void main() {
    color = v;
}
