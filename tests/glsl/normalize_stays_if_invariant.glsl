// expect: normalize(unit)
// options: {"stage": "vert"}
#version 330
in vec4 place;

invariant gl_Position;

void main() {
    vec4 unit = normalize(place + 2.0);
    gl_Position = unit + normalize(unit);
}
