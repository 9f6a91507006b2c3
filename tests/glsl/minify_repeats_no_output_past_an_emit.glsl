// options: {"minify": true, "stage": "geom"}
// match: float (\w)=depth\*2;
#version 330
layout(points) in;
layout(points, max_vertices = 2) out;
out float depth;

void main() {
    gl_Position = gl_in[0].gl_Position;
    if (gl_Position.x > 0.0) depth = gl_Position.z; else depth += gl_Position.w;
    float twice = depth * 2.0;
    EmitVertex();
    gl_Position = vec4(twice);
    depth = sin(twice);
    EmitVertex();
}
