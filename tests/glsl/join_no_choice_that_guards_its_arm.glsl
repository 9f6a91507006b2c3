// `mix` would index out of range, read a texture for nothing, or compare in another way.
// forbid: mix(
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform vec2 table[4];
uniform ivec2 at;
uniform sampler2D image;

void main() {
    color.xy = vec2(at.x < 1 ? table[n].x : 0.0, at.y < 1 ? table[n].y : 0.0);
    color.zw = vec2(v.x < x ? v.z : 0.0, v.y <= x ? v.w : 0.0);
    color.xy += vec2(v.z < y ? texture(image, v.xy).x : 0.0, v.w < y ? texture(image, v.xy).y : 0.0);
}
