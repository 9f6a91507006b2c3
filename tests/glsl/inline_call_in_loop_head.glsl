// The test and the step run on every trip.
#version 330
in vec4 v;
out vec4 color;

float fuel;

bool burn() {
    fuel -= 0.25;
    return fuel > 0.0;
}

void main() {
    fuel = v.x;
    color = v;
    for (int i = 0; i < 8 && burn(); i++, burn()) color.y += 1.0;
}
