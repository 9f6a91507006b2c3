#version 330

uniform int n;
in vec4 v;
out vec4 color;

void main() {
    float count = v.z;
    vec2 parts = vec3(sin(v.x), count++, cos(v.y)).xz;
    for (int i = 0; i < n; i++) {
        if (parts.x > 0.5) {
            parts.y += 1.0;
        }
        parts.x *= 0.9;
    }
    color = vec4(parts.x, count, parts.y, 1.0);
}
