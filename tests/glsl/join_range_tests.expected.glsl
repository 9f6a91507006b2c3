#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (clamp(v.xy, 0.0, 1.0) == v.xy) {
        discard;
    }
    if (v.z < 0.0 || v.z > 1.0) {
        color = sin(v);
    }
}
