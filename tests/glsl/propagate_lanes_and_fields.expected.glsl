#version 330

uniform float y;
in vec4 v;
out vec4 color;

void main() {
    vec2 start = v.xy;
    if (v.z > 0.5) {
        start.x = y;
    }
    color = vec4(start, 6.0, 1.0);
}
