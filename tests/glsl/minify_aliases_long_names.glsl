// options: {"minify": true}
// expect: =environmentIntensity
#version 330
in vec4 v;
out vec4 color;

uniform float environmentIntensity;

void main() {
    color = sin(v * environmentIntensity + environmentIntensity) / (environmentIntensity + 9.0);
    color = color * environmentIntensity - environmentIntensity;
}
