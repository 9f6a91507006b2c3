#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float grey = x * y;
    if (x > 0.5) {
        grey = sin(grey);
    }
    vec3 tint = vec3(sin(x));
    if (y > 0.5) {
        tint.y = 0.25;
    }
    vec2 grown = vec2(cos(y));
    for (int i = 0; i < n; i++) {
        grown += v.xy;
    }
    vec2 given = vec2(cos(x));
    for (int i = 0; i < n; i++) {
        given.x *= 0.5;
    }
    color = vec4(vec3(1.0 - grey * grey), length(grown)) + vec4(tint * grey, dot(given, v.zw));
}
