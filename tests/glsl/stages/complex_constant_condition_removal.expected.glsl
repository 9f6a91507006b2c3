#pragma MSP stage(vertex)
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 color;
out vec4 color_vert;

void main() {
    gl_Position = position;
    color_vert = color;
}
#pragma MSP stage(fragment)
layout(location = 0) out vec4 frag_color;
in vec4 color_vert;

void main() {
    frag_color = color_vert;
}
