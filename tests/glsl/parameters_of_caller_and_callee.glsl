// options: {"disable": ["FunctionInliner"]}
// Both signatures change, and the caller's body holds a call of the callee.
#version 300 es
precision highp float;
uniform float x, y;
uniform sampler2D image;
in vec4 v;
out vec4 color;

struct Probe { float a, b, c; };

void gather(sampler2D source, inout Probe probe) {
    probe.a += texture(source, vec2(probe.b, probe.c)).x;
    probe.c *= 2.0;
}

float measured(sampler2D source, Probe probe) {
    Probe copy = Probe(probe.a, probe.b, probe.c);
    gather(source, copy);
    return copy.a + copy.c;
}

void main() {
    color = vec4(measured(image, Probe(v.x, v.y, v.z)), measured(image, Probe(x, y, v.w)), 0, 1);
}
