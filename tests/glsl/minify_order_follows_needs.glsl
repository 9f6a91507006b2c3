// options: {"minify": true}
// match: (?s)uniform Rows.*layout\(row_major\)uniform;.*uniform Columns
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float counter = 1.0;
float next() { return counter += x; }
float early = next();
uniform float late;
float copy = counter;
layout(std140) uniform Rows { mat2 first; };
layout(row_major) uniform;
layout(std140) uniform Columns { mat2 second; };

void main() {
    color = vec4(first * v.xy, second * v.zw) * early + copy * late;
}
