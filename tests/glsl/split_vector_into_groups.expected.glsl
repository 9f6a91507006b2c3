#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float state_x = 0.0;
    vec2 state_yz = v.xy;
    for (int i = 0; i < n; i++) {
        if (state_yz.x > 0.5) {
            state_x += 1.0;
        }
        state_yz *= state_yz.yx;
    }
    color = vec4(state_yz, 0.0, state_x);
}
