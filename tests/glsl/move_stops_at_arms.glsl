// One value is read in both arms, and the test changes the operand of the other.
#version 330
uniform float x;
in vec4 v;
out vec4 color;

void main() {
    float both = sin(v.x);
    if (v.y > 0.5) { color = v; color.x *= both; } else { color = vec4(both); }
    float count = cos(v.z);
    float before = count * x;
    if (count++ > 0.8) color.y = before;
    color.z += count;
}
