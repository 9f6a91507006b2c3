#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){vec2 e=v.xy*x+v.yx,t=v.zw*y+v.wz;color=vec4(t*t*e,e*e-t);}