// match: (?s)(layout\(std140, row_major\) uniform;)(?!.*\1.*uniform Second).*column_major.*\1
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

layout(std140, row_major) uniform;
uniform First { mat2 a; };
layout(std140, row_major) uniform;
uniform Second { mat2 b; };
layout(column_major) uniform;
uniform Third { mat2 c; };
layout(std140, row_major) uniform;
uniform Fourth { mat2 d; };

void main() {
    color = vec4(a * v.xy + b * v.zw, c * v.xy + d * v.zw);
}
