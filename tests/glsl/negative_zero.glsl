// The two zeros are equal, but are not the same constant.
// expect: -0.0
#version 330
in vec4 v;
out vec4 color;

void main() {
    float zero = v.x > 0.5 ? 0.0 : -0.0;
    color = vec4(zero, v.yzw);
}
