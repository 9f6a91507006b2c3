// forbid: fetch(
#version 330
uniform sampler2D image;
in vec4 v;
out vec4 color;

vec4 fetch(sampler2D source, vec2 at) { return texture(source, at); }

void main() {
    color = fetch(image, v.xy) + fetch(image, v.zw);
}
