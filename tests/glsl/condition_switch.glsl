// The chosen case runs on into the next one, up to a `break`.
// forbid: switch
// forbid: sin
#version 330
uniform float x;
in vec4 v;
out vec4 color;

const int MODE = 2;

void main() {
    color = v;
    switch (MODE) {
    case 1: color = sin(color);
    case 2: color += 1.0;
    default: color *= x; break;
    case 3: color = sin(color);
    }
}
