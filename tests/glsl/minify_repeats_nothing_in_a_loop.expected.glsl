#version 330
uniform float x,y;uniform int n;in vec4 v;out vec4 color;void main(){float s=x*y;color=v*s;for(int t=0;t<n;t++)color.s+=s,color*=.5;}