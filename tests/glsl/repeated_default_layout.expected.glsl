#version 330

in vec4 v;
out vec4 color;
layout(std140, row_major) uniform;
uniform First {
    mat2 a;
};
uniform Second {
    mat2 b;
};
layout(column_major) uniform;
uniform Third {
    mat2 c;
};
layout(std140, row_major) uniform;
uniform Fourth {
    mat2 d;
};

void main() {
    color = vec4(a * v.xy, c * v.xy) + vec4(b * v.zw, d * v.zw);
}
