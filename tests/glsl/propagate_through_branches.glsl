// Both arms agree on `same`, and not on `different`.
// forbid: same
#version 330
in vec4 v;
out vec4 color;

void main() {
    float same, different;
    if (v.x > 0.5) {
        same = 2.0;
        different = 1.0;
    } else {
        different = 3.0;
        same = 2.0;
    }
    color = v * (same + 1.0) + different;
}
