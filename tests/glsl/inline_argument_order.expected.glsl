#version 330

in vec4 v;
out vec4 color;
float counter;

float next() {
    return counter += 1.0;
}

void main() {
    counter = v.x + 1.0;
    float high = counter;
    counter += 1.0;
    color.x = counter + high * 10.0;
    color.y = counter * 2.0 + next();
    color.zw = vec2(counter);
}
