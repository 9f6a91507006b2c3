// options: {"minify": true}
// match: float \w=sin\(x\),\w=cos\(y\);
// match: discard;float
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float first = sin(x);
    vec2 pair = v.xy * first + v.zw * first;
    float second = cos(y);
    color = vec4(pair * second, pair + second);
    float after = color.x * x;
    color *= after + after * color.y;
    if (v.x > 9.0) discard;
    float guarded = dFdx(v.y);
    color += guarded * guarded * first * second * after;
}
