// options: {"minify": true}
// The call is a few bytes, but a driver would compile its body twice.
// match: \A(?!.*(\w)\(x\).*\1\(x\))
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float wave(float at) {
    float sum = 0.0;
    for (int i = 0; i < n; i++) sum += sin(at * float(i) + v.x) * cos(v.y - sum);
    return sum;
}

void main() {
    color = vec4(wave(x) * v.zw, wave(y), y + wave(x));
}
