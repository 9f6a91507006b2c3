// options: {"fast_math": true}
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    float count = v.x;
    color = vec4(x * sin(count++) + y * 2.0 * cos(v.y) * 0.0 + 3.0 - 3.0, 0.0, 0.0, 1.0);
    color.y = count++ * 2.0 * 0.0 * 3.0;
    color.z = count;
}
