#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(normalize(v.xy), length(v.zw), exp2(x) + fract(y));
    if (v.xy == v.zw) {
        discard;
    }
    if (v.x > 0.5) {
        color = clamp(color, 0.25, 0.75);
    }
}
