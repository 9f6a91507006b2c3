// forbid: classify(
#version 330
in vec4 v;
out vec4 color;

float classify(float value) {
    if (value < 0.2) return 0.0;
    float doubled = value * 2.0;
    if (doubled > 1.5) {
        return sin(doubled);
    }
    return doubled;
}

void main() {
    color = vec4(classify(v.x));
}
