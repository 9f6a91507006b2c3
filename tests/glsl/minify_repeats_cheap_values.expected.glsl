#version 330
uniform float x,y;uniform int n;in vec4 v;out vec4 color;void main(){color=x*y*(x*y)*v;float t=fract(v.s*3+y);if(n>1)color.s+=sin(-t)+cos(t);color.t+=t;}