// expect: max(branched, 0.0)
// expect: max(looped, 0.0)
// expect: max(lanes, 0.0)
// expect: max(inner, 0.0)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float branched = abs(v.x), looped = abs(v.y), inner = v.w;
    vec2 lanes = abs(v.zw);
    color = vec4(branched, looped, lanes) * inner;
    if (x > y) {
        branched -= x;
        inner = abs(inner);
        color += inner;
    }
    color += max(branched, 0.0) * max(inner, 0.0);
    for (int i = 0; i < n; i++) {
        color *= max(looped, 0.0);
        looped = abs(y) - 2.0;
    }
    lanes.x -= color.y;
    color.xy += max(lanes, 0.0);
}
