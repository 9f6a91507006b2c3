#version 330
uniform float environmentIntensity;in vec4 v;out vec4 color;void main(){float t=environmentIntensity;color=sin(v*t+t)/(t+9)*t-t;}