#version 330

in vec4 v;
out vec4 color;

void main() {
    float count = v.x + 1.0;
    if (v.y > 0.6) {
        discard;
    }
    if (v.z > 0.5) {
        count += 1.0;
    }
    color = vec4(count);
}
