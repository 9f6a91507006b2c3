// forbid: mat
// forbid: cross
#version 330
in vec4 v;
out vec4 color;

void main() {
    vec3 product = mat2x3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0) * vec2(1.0, -1.0) + 0.5;
    vec2 row = vec2(1.0, 2.0) * (mat2(1.0, 2.0, 3.0, 4.0) * mat2(2.0));
    color = v * vec4(cross(product, vec3(1.0, 0.0, 2.0)).zx, row.y, mat3(mat2(3.0))[2][2]);
}
