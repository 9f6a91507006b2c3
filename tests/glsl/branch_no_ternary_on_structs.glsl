// WebGL has no `?:` on structs.
// forbid: ?
#version 300 es
precision highp float;
uniform int n;
in vec4 v;
out vec4 color;

struct Light { vec4 tint; float range; };
uniform Light near, far;

void main() {
    Light chosen[2];
    if (v.x > 0.5) chosen[0] = near; else chosen[0] = far;
    chosen[1] = far;
    color = chosen[n & 1].tint;
}
