#pragma MSP stage(vertex)
layout(location = 0) in vec4 position;
out float depth;

void main() {
    gl_Position = vec4(position.xyz, 1.0);
    depth = position.z;
}
#pragma MSP stage(fragment)
layout(location = 0) out vec4 color;
in float depth;

void main() {
    color = vec4(max(depth, 2.0), 0.0, 0.0, 1.0);
}
