// options: {"stage": "geom"}
// expect: shade = 0.25;
// expect: shade = 0.75;
#version 330
layout(lines) in;
layout(line_strip, max_vertices = 2) out;
out float shade;

void main() {
    shade = 0.25;
    gl_Position = gl_in[0].gl_Position;
    EmitVertex();
    shade = 0.75;
    gl_Position = gl_in[1].gl_Position;
    EmitVertex();
}
