#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){vec2 t=v.st*x+v.ts,s=v.pq*y+v.qp;color=vec4(s*s*t,t*t-s);}