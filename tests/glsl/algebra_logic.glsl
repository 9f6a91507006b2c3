// forbid: ==
// forbid: false
// forbid: !
#version 330
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    bool near = v.x > 0.5, lit = v.y > 0.5;
    color = vec4(near ? lit : false, (near == true) || false, !(n < 2), n == n);
}
