#version 330

in vec4 v;
out vec4 color;
float total;

float add() {
    total = 3.0;
    return 3.0;
}

float scaled(float gain) {
    return total * gain;
}

void main() {
    total = v.x;
    color.x = scaled(2.0);
    color.y = add();
    color.zw = vec2(scaled(4.0), v.w);
}
