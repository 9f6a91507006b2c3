// A call behind `&&` or `?:` still runs only when it is reached.
#version 330
in vec4 v;
out vec4 color;

float steps;

bool advance() {
    steps += 1.0;
    return steps > 1.5;
}

void main() {
    steps = v.y;
    bool moved = v.x > 0.5 && advance();
    bool again = v.z > 0.5 ? advance() : false;
    color = vec4(moved, again, steps, 1.0);
}
