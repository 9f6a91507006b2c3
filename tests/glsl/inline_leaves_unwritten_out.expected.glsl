#version 330

in vec4 v;
out vec4 color;

void bake(out float light) {
}

void main() {
    float light = v.x;
    bake(light);
    color = v.x < -100.0 ? vec4(light) : v;
}
