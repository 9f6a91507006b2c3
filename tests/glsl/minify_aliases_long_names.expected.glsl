#version 330
uniform float environmentIntensity;in vec4 v;out vec4 color;void main(){float e=environmentIntensity;color=sin(v*e+e)/(e+9)*e-e;}