// The last return is short enough to repeat in both arms only before its argument is put in.
// forbid: pick(
#version 330
uniform vec4 limits[2];
in vec4 v;
out vec4 color;

float pick(float a, float b) {
    if (v.x > 0.5) {
        if (v.y > 0.5) return 1.0;
    }
    return a * b;
}

void main() {
    color = vec4(pick(limits[0].x, limits[1].y));
}
