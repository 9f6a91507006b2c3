// forbid: smoothstep
// forbid: reflect
// forbid: pow
#version 330
in vec4 v;
out vec4 color;

void main() {
    vec2 bounced = reflect(vec2(1.0, -1.0), normalize(vec2(0.0, 2.0)));
    color = v * vec4(bounced, smoothstep(0.0, 4.0, 1.0), pow(2.0, 3.0) + mod(-1.0, 3.0));
}
