// options: {"minify": true, "keep_names": ["f", "TABLE"]}
// match: float f\(float \w,float \w\)
// expect: TABLE[]=
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float f(float start) {
    for (int i = 0; i < n; i++) if ((start += sin(start)) > 5.0) return start;
    return 1.0;
}

float f(float start, float unused) {
    for (int i = 0; i < n; i++) if ((start += cos(start)) > 3.0) return start;
    return 2.0;
}

void main() {
    const float TABLE[2] = float[2](1.0, 2.0);
    color = vec4(f(x), f(y), f(x, y), f(y, x)) * TABLE[n & 1] + TABLE[n >> 1 & 1];
}
