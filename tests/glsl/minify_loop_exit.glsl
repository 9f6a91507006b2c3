// options: {"minify": true}
// forbid: break
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    int i = 0;
    color = v;
    while (true) {
        if (i >= n) break;
        color = sin(color.yzwx);
        i += 1;
    }
}
