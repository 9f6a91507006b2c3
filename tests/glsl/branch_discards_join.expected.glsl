#version 330

in vec4 v;
out vec4 color;

void main() {
    if (v.x > 0.9 || v.y > 0.9) {
        discard;
    }
    if (fwidth(v.z) > 0.5) {
        discard;
    }
    color = v;
}
