// options: {"fast_math": true}
// expect: * 3.0 * 5.0
// expect: + 0.0
// expect: precise
#version 450
in vec4 v;
out vec4 color;

void main() {
    float feeding = v.x * 3.0 * 5.0;
    precise float sum = feeding + 0.0;
    color = vec4(sum);
}
