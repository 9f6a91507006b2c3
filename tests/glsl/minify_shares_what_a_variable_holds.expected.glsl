#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){float e=x*y;color=v*e+e;color.x+=e;}