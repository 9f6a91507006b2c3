// match: (?s)dFdx\([^;]*\+ clipped\(|dFdx\(.*discard
#version 330
in vec4 v;
out vec4 color;

float clipped() {
    if (v.y > 0.5) discard;
    return v.z;
}

void main() {
    color = vec4(dFdx(v.x * v.y) + clipped());
}
