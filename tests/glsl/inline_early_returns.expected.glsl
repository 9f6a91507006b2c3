#version 330

in vec4 v;
out vec4 color;

void main() {
    float classify;
    if (v.x < 0.2) {
        classify = 0.0;
    } else {
        float doubled = v.x * 2.0;
        classify = doubled > 1.5 ? sin(doubled) : doubled;
    }
    color = vec4(classify);
}
