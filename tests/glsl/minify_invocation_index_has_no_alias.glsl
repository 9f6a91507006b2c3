// options: {"minify": true, "stage": "tesc"}
// cannot run: it is a control shader
// expect: gl_out[gl_InvocationID]
#version 400
layout(vertices = 3) out;
in vec4 first[];
out vec4 second[], third[];

void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    second[gl_InvocationID] = first[gl_InvocationID] * first[gl_InvocationID].wzyx;
    third[gl_InvocationID] = sin(first[gl_InvocationID]) * float(gl_InvocationID);
}
