// Only the private struct can lose a field; `==` reads them all.
// forbid: unread
// expect: spare
// expect: compared
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

struct Sample { float value; float unread; };
struct Key { float value; float compared; };
struct Settings { float gain; float spare; };
uniform Settings settings;

void main() {
    Sample samples[2] = Sample[2](Sample(v.x, sin(x)), Sample(v.y, cos(x)));
    samples[n & 1].unread = y;
    Key keys[2] = Key[2](Key(x, step(0.5, v.z)), Key(x, 1.0));
    color = vec4(samples[n & 1].value * settings.gain, keys[n & 1].value, keys[0] == keys[1], 1.0);
}
