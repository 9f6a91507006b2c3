// Named labels select a case as literal ones do.
// forbid: switch
#version 330
const int DIM = 1, BRIGHT = DIM + 1, MODE = 2;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    switch (MODE) {
    case DIM: color *= 0.5; break;
    case BRIGHT: color *= 3.0;
    default: color += 1.0;
    }
}
