#version 300 es
precision highp float;uniform struct Light{vec3 tint;float range;}lights[2],sun;in vec4 v;out vec4 color;void main(){color=vec4(lights[1].tint+sun.tint,lights[0].range)*v;}