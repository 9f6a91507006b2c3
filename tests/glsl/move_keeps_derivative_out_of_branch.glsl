// Only some neighbours take the branch.
// expect: = texture(image, v.xy);
// expect: = dFdx(v.x * v.y);
// forbid: ? texture
// forbid: ? dFdx
#version 330
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    vec4 texel = texture(image, v.xy);
    float slope = dFdx(v.x * v.y);
    color = v.z > 0.5 ? texel : v;
    color.w += v.w > 0.5 ? slope : 0.0;
}
