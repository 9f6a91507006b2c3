// options: {"minify": true}
// match: \A(?!(?s:.*)=1[,;](?s:.*)=1[,;])
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float lit;
    if (x > y) {
        float shade = 1.0;
        if (v.x > 0.0) {
            float wave = sin(v.y * 3.0 + v.z);
            shade = wave * wave + wave;
        }
        lit = mix(shade, shade * shade, x);
    } else {
        lit = 1.0;
    }
    color = v * lit + lit;
}
