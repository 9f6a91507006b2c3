#version 330
uniform float x,y;uniform int n;in vec4 v;out vec4 color;void main(){float t=sin(v.s*x+y),s=0;color=vec4(t,t*t,t,1);color.s=t+((s=cos(v.t))*2+t);for(int t=0;t<n;t++)color*=s;}