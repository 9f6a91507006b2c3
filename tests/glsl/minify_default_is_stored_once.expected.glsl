#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){float t=1;if(x>y){if(v.s>0)t=sin(v.t*3+v.p),t+=t*t;t=mix(t,t*t,x);}color=v*t+t;}