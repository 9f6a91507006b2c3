#version 330

in vec4 v;
out vec4 color;

void main() {
    float count = sin(v.x);
    color.yzw = count * v.xyz;
    color.x = ++count;
    if (count > 1.5) {
        discard;
    }
}
