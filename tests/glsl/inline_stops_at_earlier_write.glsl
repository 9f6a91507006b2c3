// The operand before the call changes what the call reads.
#version 330
uniform float x;
in vec4 v;
out vec4 color;

float level;

float doubled() { return level * 2.0 + x; }

void main() {
    level = v.x;
    color = vec4(vec2(level += 1.0, doubled()), v.zw);
}
