#version 450

layout(constant_id = 0) const int TAPS = 3;
layout(location = 0) in vec4 v;
layout(location = 0) out vec4 color;

void main() {
    float weights[TAPS];
    weights[0] = v.x;
    color = TAPS > 2 ? v * weights[0] : vec4(TAPS);
}
