// options: {"minify": true}
// expect: vec2(longName),vec2(longName)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform sampler2D image;
uniform float longName;

void main() {
    color = textureGrad(image, v.xy, vec2(longName, longName), vec2(longName, longName));
    color += textureGrad(image, v.zw, vec2(longName, longName), vec2(longName, longName));
}
