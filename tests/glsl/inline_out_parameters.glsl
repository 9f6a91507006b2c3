// forbid: void turn
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void turn(inout vec2 point, out float radius, float gain) {
    gain *= 2.0;
    radius = length(point) * gain;
    point = point.yx;
}

void main() {
    vec4 c = v;
    float gain = x;
    turn(c.zx, c.y, gain);
    color = c + gain;
}
