#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(x, (v.w > 0.7 ? -v : v).yzw);
    if (v.y > 0.5) {
        return;
    }
    color.y = y;
}
