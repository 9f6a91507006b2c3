// forbid: Light
// forbid: ==
// forbid: length
#version 330
in vec4 v;
out vec4 color;

struct Light { vec3 tint; float range; };
const Light SUN = Light(vec3(1.0, 0.5, 0.25), 8.0);
const float WEIGHTS[3] = float[3](0.25, 0.5, 0.125);

void main() {
    bool isSame = SUN == Light(vec3(1.0, 0.5, 0.25), 8.0) && WEIGHTS != float[3](0.0, 0.0, 0.0);
    color = v * vec4(SUN.tint.y, WEIGHTS[2], WEIGHTS.length(), isSame);
}
