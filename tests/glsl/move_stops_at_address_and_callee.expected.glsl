#version 330

uniform int n;
in vec4 v;
out vec4 color;
float level;

float raised(float by) {
    return level + by;
}

void main() {
    color = v;
    int lane = n * 3 & 3;
    color[lane] = float(lane);
    level = sin(v.x);
    color.x += raised(level);
    level = 0.0;
    color.y += raised(v.y);
}
