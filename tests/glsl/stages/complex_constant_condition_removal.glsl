// A condition over a shared constant is decided.
// expect: frag_color = color_vert;
// forbid: if (
// forbid: lod
const int lod = 1;

#pragma MSP stage(vertex)
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;

void main() {
    gl_Position = position;
    passthrough;
}

#pragma MSP stage(fragment)
layout(location = 0) out vec4 frag_color;

void main() {
    if (lod + 1 < 3) frag_color = color;
    else frag_color = vec4(0.0);
}
