#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){float t=x*y;color=v*t+t;color.s+=t;}