// options: {"minify": true}
// expect: uniform struct Light{vec3 tint;float range;}lights[2],sun;
#version 300 es
precision highp float;
struct Light { vec3 tint; float range; };
in vec4 v;
uniform Light lights[2];
uniform Light sun;
out vec4 color;

void main() {
    color = vec4(lights[1].tint + sun.tint, lights[0].range) * v;
}
