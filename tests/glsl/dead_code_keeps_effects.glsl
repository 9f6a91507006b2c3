// The values are unread, but computing them writes something or discards.
#version 330
in vec4 v;
out vec4 color;

float count;

float bump() { return count += 1.0; }

float clip() {
    if (v.y > 0.6) discard;
    return 0.0;
}

void main() {
    count = v.x;
    float unread = bump() * 0.0 + clip();
    v.z > 0.5 && bump() > 0.0;
    color = vec4(count);
}
