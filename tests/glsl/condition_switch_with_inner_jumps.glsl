// A conditional `break` needs its switch; a `continue` belongs to the loop.
#version 300 es
precision highp float;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    for (int i = 0; i < 3; i++) {
        switch (1) {
        case 1:
            if (v.x > 0.5) break;
            color.x += 1.0;
        }
        switch (1) {
        case 1:
            if (v.y > 0.3) continue;
        }
        color.y += 1.0;
    }
}
