// expect: normalize(v.xy)
// expect: length(v.zw)
// expect: exp2(x)
// expect: fract(y)
// expect: clamp(
// expect: v.xy == v.zw
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.xy / length(v.xy), sqrt(dot(v.zw, v.zw)), pow(2.0, x) + mod(y, 1.0));
    if (all(equal(v.xy, v.zw))) discard;
    if (v.x > 0.5) color = min(max(color, 0.25), 0.75);
}
