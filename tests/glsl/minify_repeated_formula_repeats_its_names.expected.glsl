#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){float t=sin(v.s*x+y),s=cos(v.t*x+y);color=vec4(exp2((-5.5*t-7)*t),s*s,s,s+sin(s));t=sin(v.p*color.t+y);color*=exp2((-5.5*t-7)*t);}