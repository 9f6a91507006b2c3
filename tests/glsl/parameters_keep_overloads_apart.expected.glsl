#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

float pick(float value) {
    return value * x;
}

float pick_1(float value) {
    return value + y;
}

void main() {
    color = vec4(pick(v.x), pick(v.y), pick_1(v.z), pick_1(v.w));
}
