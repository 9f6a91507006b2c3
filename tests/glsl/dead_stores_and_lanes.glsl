// forbid: sin
// forbid: cos
// forbid: exp
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = sin(v);
    vec3 parts = vec3(v.x * x, cos(v.y * y), v.z * y);
    float spin = 0.0;
    for (int i = 0; i < n; i++) spin = exp(spin);
    color = vec4(parts.xz, parts.z + 1.0, parts.x);
    return;
    color = cos(v);
}
