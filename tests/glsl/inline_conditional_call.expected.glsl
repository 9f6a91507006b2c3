#version 330

in vec4 v;
out vec4 color;

void main() {
    float steps = v.y;
    bool chosen;
    if (v.x > 0.5) {
        steps = v.y + 1.0;
        chosen = steps > 1.5;
    } else {
        chosen = false;
    }
    bool chosen_1;
    if (v.z > 0.5) {
        steps += 1.0;
        chosen_1 = steps > 1.5;
    } else {
        chosen_1 = false;
    }
    color = vec4(chosen, chosen_1, steps, 1.0);
}
