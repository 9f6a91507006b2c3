// options: {"minify": true, "stage": "tesc"}
// cannot run: it is a control shader
// expect: barrier();for(;
#version 400
layout(vertices = 3) out;
uniform int n;
out vec4 corners[];

void main() {
    int left = n * n;
    corners[gl_InvocationID] = vec4(left);
    barrier();
    while (left > 1) {
        gl_TessLevelOuter[gl_InvocationID] = corners[left % 3].x;
        left /= 2;
    }
}
