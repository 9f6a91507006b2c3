// As an arm of `?:`, the read would have no derivatives.
// forbid: ?
#version 330
uniform sampler2D image;
in vec4 v;
out vec4 color;

void main() {
    color = texture(image, v.xy);
    if (v.z > 0.5) color = v;
}
