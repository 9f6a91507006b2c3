#version 330

uniform float x;
in vec4 v;
out vec4 color;
vec2 state = vec2(1.0);

void advance() {
    state.y += v.x;
}

void main() {
    advance();
    advance();
    color = vec4(state.x + x, v.yz, state.y);
}
