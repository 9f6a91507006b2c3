#version 330
in vec4 v;out vec4 color;uniform float environmentIntensity;void main(){float e=environmentIntensity;color=sin(v*e+e)/(e+9)*e-e;}