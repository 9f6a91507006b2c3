// The shorter forms would call built-ins that these names hide.
#version 330
in vec4 v;
out vec4 color;

uniform float inversesqrt;

void main() {
    float distance = sin(v.z);
    color = vec4(1.0 / sqrt(abs(v.x) + 1.0), length(v.xy - v.zw) * distance, distance, inversesqrt);
}
