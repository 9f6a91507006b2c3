// expect: float grey = x * y;
// expect: vec3 tint
// expect: vec2 grown
// expect: vec2 given
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void halve(inout vec2 pair) {
    for (int i = 0; i < n; i++) pair.x *= 0.5;
}

void main() {
    vec3 grey = vec3(x * y);
    if (x > 0.5) grey = vec3(sin(grey.y));
    // These three do not keep equal lanes.
    vec3 tint = vec3(sin(x));
    if (y > 0.5) tint.y = 0.25;
    vec2 grown = vec2(cos(y));
    for (int i = 0; i < n; i++) grown += v.xy;
    vec2 given = vec2(cos(x));
    halve(given);
    color = vec4(1.0 - grey * grey + tint * grey, length(grown) + dot(given, v.zw));
}
