#version 330

in vec4 v;
out vec4 color;

float scaled(float value, float gain, float unused) {
    return value * gain;
}

void main() {
    float count = v.z;
    color.x = scaled(v.x, 2.0, count++);
    color.yzw = vec3(scaled(v.y, 3.0, 0.0), vec2(count));
}
