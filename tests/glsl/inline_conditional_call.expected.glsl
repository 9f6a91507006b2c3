#version 330

in vec4 v;
out vec4 color;

void main() {
    float steps = v.y;
    bool moved;
    if (v.x > 0.5) {
        steps = v.y + 1.0;
        moved = steps > 1.5;
    } else {
        moved = false;
    }
    bool again;
    if (v.z > 0.5) {
        steps += 1.0;
        again = steps > 1.5;
    } else {
        again = false;
    }
    color = vec4(moved, again, steps, 1.0);
}
