// A call is not constant just because its last argument is, even one from another stage.
// expect: max(depth, 2.0)
// forbid: least
#pragma MSP stage(vertex)
layout(location = 0) in vec4 position;
out float depth;
out float least;

void main() {
    gl_Position = vec4(position.xyz, 1.0);
    depth = position.z;
    least = max(1.0, 2.0);
}

#pragma MSP stage(fragment)
layout(location = 0) out vec4 color;

void main() {
    color = vec4(max(depth, least), 0.0, 0.0, 1.0);
}
