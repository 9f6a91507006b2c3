// The host can see outputs, explicit locations and std140 blocks, used or not.
// expect: spareOutput
// expect: located
// expect: spareMember
// forbid: plain
// forbid: Unused
// forbid: helper
#version 430
uniform float plain;
layout(location = 3) uniform float located;
layout(std140) uniform Settings { vec4 spareMember; };
struct Unused { float a; };
in vec4 v;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 spareOutput;

float helper(Unused u) { return u.a * plain; }

void main() {
    color = v;
}
