// Ten steps of 0.1 overshoot 1.0, and the unsigned counter ends by wrapping.
// cannot run: Mesa counts eleven trips
// expect: v * 310.0
#version 330
in vec4 v;
out vec4 color;

void main() {
    float trips = 0.0;
    for (float t = 0.0; t <= 1.0; t += 0.1) trips += 1.0;
    for (uint u = 2u; u < 3u; u--) trips += 100.0;
    color = v * trips;
}
