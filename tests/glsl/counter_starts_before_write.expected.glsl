#version 330

in vec4 v;
out vec4 color;

void main() {
    float from = sin(v.x);
    float t = from * 2.0;
    if (v.y > 0.5) {
        from += 1.0;
    }
    color = vec4(from);
    for (; t < 3.0; t += 1.0) {
        color.x += t;
    }
}
