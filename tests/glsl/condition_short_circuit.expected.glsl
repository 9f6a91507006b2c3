#version 330

in vec4 v;
out vec4 color;

void main() {
    float count = v.x;
    bool counted = (count += 2.0) > 0.0 && false;
    bool also = ++count > 0.0 || true;
    color = vec4(count, false, counted, also);
}
