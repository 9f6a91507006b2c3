// options: {"disable": ["FunctionInliner"]}
// Without their unused parameters, the two have one signature.
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float pick(float value, int unused) { return value * x; }
float pick(float value, vec2 unused) { return value + y; }

void main() {
    color = vec4(pick(v.x, n), pick(v.y, n), pick(v.z, v.xy), pick(v.w, v.xy));
}
