// options: {"minify": true}
// match: \w=\w=sin\(
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec2 near = v.xy, far = v.zw;
    if (x > y) {
        near = sin(near + far);
        far = near;
    }
    color = vec4(near * far, near - far);
}
