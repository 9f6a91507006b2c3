// options: {"minify": true}
// Only a last argument may have components to spare.
#version 330
in vec4 v;
out vec4 color;

void main() {
    color = vec4(v.xy, sin(v).xy) + vec4(vec3(cos(v).x), 1000000.0 * 0.0000001);
}
