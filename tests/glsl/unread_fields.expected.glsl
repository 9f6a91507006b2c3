#version 330

uniform float x;
uniform int n;
in vec4 v;
out vec4 color;
struct Sample {
    float value;
};
struct Key {
    float value;
    float compared;
};
struct Settings {
    float gain;
    float spare;
};
uniform Settings settings;

void main() {
    Sample samples[2] = Sample[2](Sample(v.x), Sample(v.y));
    Key keys[2] = Key[2](Key(x, step(0.5, v.z)), Key(x, 1.0));
    int value = n & 1;
    color = vec4(samples[value].value * settings.gain, keys[value].value, keys[0] == keys[1], 1.0);
}
