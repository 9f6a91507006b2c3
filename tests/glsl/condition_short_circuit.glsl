// The side that is skipped has no effects; the side that runs keeps them.
#version 330
in vec4 v;
out vec4 color;

void main() {
    float count = v.x;
    bool skipped = false && ++count > 0.0;
    bool counted = (count += 2.0) > 0.0 && false;
    bool also = ++count > 0.0 || true;
    color = vec4(count, skipped, counted, also);
}
