#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){vec2 t=v.st,s=v.pq;if(x>y)s=t=sin(v.st+v.pq);color=vec4(t*s,t-s);}