// forbid: ?
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform sampler2D first, second;

void main() {
    if (x > 0.5) color = texture(first, v.xy);
    else color = texture(second, v.xy);
}
