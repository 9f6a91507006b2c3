#version 330
uniform int n;
in vec4 v;
out vec4 color;

struct Sample { float value; float unread; };

void main() {
    float count = v.z;
    Sample samples[2];
    samples[0].value = v.x;
    samples[1].value = v.y;
    samples[n & 1].unread = count++;
    color = vec4(samples[n & 1].value, count, 0.0, 1.0);
}
