#version 330

uniform float x;
in vec4 v;
out vec4 color;

void main() {
    vec2 p = v.xy;
    color = vec4(sin(v.x) * (p.y += 1.0), sin(p.y) * x, p);
    if (p.x >= 0.5 && (p.x -= 0.25) > 0.0 && p.x <= 0.6) {
        color = -color;
    }
}
