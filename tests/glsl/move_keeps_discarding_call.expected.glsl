#version 330

in vec4 v;
out vec4 color;

float clipped() {
    if (v.x > 0.5) {
        discard;
    }
    return v.y;
}

void main() {
    float value = clipped();
    color = v;
    if (v.z > 0.5) {
        color.x = value;
    }
}
