#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float both = sin(v.x);
    color = v.y > 0.5 ? vec4(v.x * both, v.yzw) : vec4(both);
    float count = cos(v.z);
    float before = count * x;
    if (count++ > 0.8) {
        color.y = before;
    }
    color.z += count;
}
