#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void shade(vec3 material_albedo, float material_gloss) {
    color.xyz += material_albedo * material_gloss * 2.0;
}

void main() {
    color = v;
    shade(v.xyz, x);
    shade(v.zyx, y);
}
