#pragma MSP stage(vertex)
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 ripple;
out vec4 tint_vert;

void main() {
    gl_Position = position;
    tint_vert = tint;
}
#pragma MSP stage(fragment)
layout(location = 0) out vec4 color;
in vec4 tint_vert;

void main() {
    color = tint_vert;
}
