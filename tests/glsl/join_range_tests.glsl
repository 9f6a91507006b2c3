// Only `&&` makes a range: a NaN fails both sides of the `||`.
// expect: clamp(v.xy, 0.0, 1.0) == v.xy
// expect: v.z < 0.0 || v.z > 1.0
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.x >= 0.0 && v.x <= 1.0 && v.y >= 0.0 && v.y <= 1.0) discard;
    if (v.z < 0.0 || v.z > 1.0) color = sin(v);
}
