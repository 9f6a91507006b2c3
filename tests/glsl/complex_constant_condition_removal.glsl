// A condition over global constants is decided.
// expect: textureLod
// forbid: if (
// forbid: threshold
// forbid: ?
#version 330
uniform sampler2D image;
in vec4 v;
out vec4 color;

const float lod = 1.5;
const float bias = 0.25;
const float threshold = 2.0;

void main() {
    if (lod + bias < threshold) {
        color = textureLod(image, v.xy, lod + bias);
    } else {
        color = vec4(1.0, 0.0, 1.0, 1.0);
    }
}
