// expect: state_x
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec3 state = vec3(0.0, v.xy);
    for (int i = 0; i < n; i++) {
        if (state.y > 0.5) state.x += 1.0;
        state.yz *= state.zy;
    }
    color = vec4(state.yz, 0.0, state.x);
}
