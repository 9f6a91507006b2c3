#version 330
in vec4 v;
out vec4 color;

float counter;

float next() { return counter += 1.0; }
float digits(float high, float low) { return low + high * 10.0; }

void main() {
    counter = v.x;
    color.x = digits(next(), next());
    color.y = counter * 2.0 + next();
    color.zw = vec2(counter);
}
