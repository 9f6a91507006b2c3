// options: {"minify": true}
// match: (?s)\A(?!.*8-.*8-)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

vec3 decode(vec4 raw) {
    return raw.rgb * (8.0 - raw.a * 7.0);
}

void main() {
    color = vec4(decode(v * 0.5) + decode(v * 1.5) + decode(v * 2.5) + decode(v * 3.5), 1.0);
    color.rgb += decode(v * 4.5) + decode(v * 5.5) + decode(v);
}
