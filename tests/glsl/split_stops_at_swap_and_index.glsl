// Neither a store that reads its own target nor a varying index can be done part by part.
#version 330
uniform int n;
in vec4 v;
out vec4 color;

struct Pair { float a, b; };

void main() {
    Pair pair = Pair(v.x, v.y);
    for (int i = 0; i < n; i++) pair = Pair(pair.b, pair.a);
    float values[2] = float[2](v.z, v.w);
    values[n & 1] += 1.0;
    color = vec4(pair.a, pair.b, values[0], values[1]);
}
