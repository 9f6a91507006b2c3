#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    float wave = cos(v.w * y);
    vec2 value = v.xy * v.zw;
    if (v.z > 0.5) {
        for (int i = 0; i < n; i++) {
            color.xy += value;
        }
        color.w = v.w * wave;
    }
    color = vec4(color.xy * (value + wave), v.z + x, color.w - wave);
}
