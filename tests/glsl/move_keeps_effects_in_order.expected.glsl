#version 330

in vec4 v;
out vec4 color;
float count;

float next() {
    return count = count * 2.0 + 1.0;
}

void main() {
    count = v.x;
    float first = next();
    color = vec4(count * 3.0 - first);
    float second = next();
    count += second;
    float third = next();
    if (v.y > 0.5) {
        color.y = third;
    }
    color.z = count;
}
