// options: {"minify": true}
// match: =1;if\(x>y\)
// match: else \w=2;
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float lit, kept = cos(v.w);
    if (x > y) {
        float wave = sin(v.x * 3.0 + v.y);
        lit = wave * wave + wave;
    } else {
        lit = 1.0;
    }
    color = v * lit + kept;
    kept *= lit;
    if (x > 0.0) {
        color = color * kept + kept;
        kept = color.y;
    } else {
        kept = 2.0;
    }
    color += lit * kept * kept;
}
