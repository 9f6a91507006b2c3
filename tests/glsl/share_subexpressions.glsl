// forbid: + texture
// forbid: * texture
#version 330
uniform float x, y;
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    color = texture(image, v.xy * x) * sin(v.x * y);
    if (v.z > 0.5) color += cos(y * v.x) * texture(image, v.xy * x);
}
