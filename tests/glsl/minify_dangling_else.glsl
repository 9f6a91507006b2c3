// options: {"minify": true}
// Without braces, the `else` would go to the inner `if`.
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.x > 0.5) {
        for (int i = 0; i < n; i++) {
            if (color.y < 2.0) color.y += color.z;
        }
    } else {
        color.z = 2.0;
        color = sin(color);
    }
}
