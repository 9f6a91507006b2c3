#version 330

uniform float x;
in vec4 v;
out vec4 color;
float seed = 1.0;

float random() {
    return seed = fract(seed * 1.5 + v.x);
}

void main() {
    seed += x;
    color.x = random();
    color.yzw = vec3(random());
}
