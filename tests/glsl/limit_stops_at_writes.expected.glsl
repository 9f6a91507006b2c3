#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 branched_looped = abs(v.xy);
    float branched = branched_looped.x;
    float looped = branched_looped.y;
    float inner = v.w;
    vec2 lanes = abs(v.zw);
    color = vec4(branched_looped, lanes) * v.w;
    if (x > y) {
        branched = branched_looped.x - x;
        inner = abs(v.w);
        color += inner;
    }
    color += max(branched, 0.0) * max(inner, 0.0);
    float hoisted = abs(y) - 2.0;
    for (int i = 0; i < n; i++) {
        color *= max(looped, 0.0);
        looped = hoisted;
    }
    lanes.x -= color.y;
    color.xy += max(lanes, 0.0);
}
