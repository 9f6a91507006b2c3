#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.x > 0.8 || v.y > 0.8) {
        return;
    }
    if (v.z > 0.3) {
        color = v + v.yzwx;
    }
    if (v.w > 0.3) {
        color += color.yzwx;
    }
}
