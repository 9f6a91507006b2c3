// The loop goes, and then so does the input that only it read.
// forbid: for (
// forbid: ripple_vert
#pragma MSP stage(vertex)
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 tint;
layout(location = 2) in vec4 ripple;

void main() {
    gl_Position = position;
    passthrough;
}

#pragma MSP stage(fragment)
layout(location = 0) out vec4 color;

void main() {
    color = tint;
    for (int i = 0; i < 0; i++) color += sin(ripple);
}
