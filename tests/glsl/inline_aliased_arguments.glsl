// A parameter is a copy, whatever else names its argument.
#version 330
in vec4 v;
out vec4 color;

float total;

float add(inout float sum, float step) {
    sum += 1.0;
    return sum * step + total;
}

float afterBump(float before) {
    total += 1.0;
    return total * before;
}

void main() {
    float a = v.x;
    total = v.y;
    color.x = add(a, a);
    color.y = add(total, 2.0);
    color.z = afterBump(total);
    color.w = a + total;
}
