#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;
uniform mat4 projection;
uniform mat4 view;

void main() {
    color = projection * (view * v);
    color.x += v.x * 15.0;
    if (v.w > 0.5) {
        color.y = v.y * 0.1;
    }
    if (v.z > 0.5) {
        color.z = mix(x, y, v.z);
    }
}
