#version 330

uniform int n;
in vec4 v;
out vec4 color;
uniform vec2 webgl;
uniform vec2 gl;

void main() {
    color = v;
    float mywebgl_y_1 = webgl[1];
    float y_1 = gl[1];
    for (int i = 0; i < n; i++) {
        color = sin(color * mywebgl_y_1 + y_1);
    }
}
