// options: {"disable": ["FunctionInliner"]}
// The unused argument counts, and the constants differ between the calls.
#version 330
in vec4 v;
out vec4 color;

float scaled(float value, float gain, float unused) { return value * gain; }

void main() {
    float count = v.z;
    color.x = scaled(v.x, 2.0, count++);
    color.y = scaled(v.y, 3.0, 0.0);
    color.zw = vec2(count);
}
