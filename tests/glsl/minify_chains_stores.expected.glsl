#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){vec2 e=v.xy,t=v.zw;if(x>y)t=e=sin(v.xy+v.zw);color=vec4(e*t,e-t);}