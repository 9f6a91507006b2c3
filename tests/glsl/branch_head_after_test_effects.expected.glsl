#version 330

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    float level = v.x;
    if ((level += 0.5) > 1.0) {
        color = vec4(level + x, vec3(level));
    } else {
        color = vec4(level);
        color.y = level + y;
    }
}
