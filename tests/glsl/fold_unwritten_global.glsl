// options: {"disable": ["FunctionInliner"]}
// Only the global that nothing writes is a constant.
// forbid: exposure
// expect: gain
#version 330
uniform float x;
in vec4 v;
out vec4 color;

float exposure = 2.0;
float gain = 1.0;

void brighten() { gain += x * exposure; }

void main() {
    brighten();
    color = v * gain;
}
