// expect: = x > 0.5 ? y : 0.25
// expect: float seen = 0.5;
// expect: float stale = v.x * turn;
// expect: float left = 1.0;
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float chosen = 0.25;
    color = v * sin(y);
    if (x > 0.5) chosen = y;
    color.x += chosen * chosen;
    // These defaults cannot wait: one is read, one reads what changes, one outlives a jump.
    float seen = 0.5;
    for (int i = 0; i < n; i++) seen += 0.125, color.y += seen;
    if (y > 0.5) seen = x;
    float turn = cos(x);
    float stale = v.x * turn;
    for (int i = 0; i < n; i++) turn *= 0.5;
    if (v.y > 0.5) stale = y;
    float left = 1.0;
    for (int i = 0; i < n; i++) {
        left = 2.0;
        if (color.z > 0.5) break;
        if (v.z > 0.5) left = x;
        color.z += left * 0.25;
    }
    color.w += seen * seen + stale * stale * turn + left;
}
