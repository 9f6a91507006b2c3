// options: {"disable": ["FunctionInliner"]}
// The function names only one lane of it.
#version 330
uniform float x;
in vec4 v;
out vec4 color;

vec2 state = vec2(1.0);

void advance() { state.y += v.x; }

void main() {
    state.x += x;
    advance();
    advance();
    color = vec4(state.x, v.yz, state.y);
}
