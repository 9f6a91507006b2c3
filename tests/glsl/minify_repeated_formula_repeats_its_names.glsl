// options: {"minify": true}
// match: (exp2\(\(-5\.5\*\w-7\)\*\w\)).*\1
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float near = sin(v.x * x + y), busy = cos(v.y * x + y);
    color = vec4(exp2((-5.5 * near - 7.0) * near), busy * busy, busy, busy + sin(busy));
    float far = sin(v.z * color.y + y);
    color *= exp2((-5.5 * far - 7.0) * far);
}
