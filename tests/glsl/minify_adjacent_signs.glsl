// options: {"minify": true, "passes": []}
// Neighbouring signs must not fuse into an increment.
#version 330
in vec4 v;
out vec4 color;

void main() {
    float a = v.x, b = v.y;
    color.x = a - -b;
    color.y = a++ + b;
    color.z = a + ++b;
    color.w = - -a - --b;
}
