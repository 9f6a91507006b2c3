#version 330
uniform int n;in vec4 v;out vec4 color;void main(){color=vec4(float(n)/2,1./(n+9),(v.s>.5?1.:2)/4,clamp(float(n+1),0.,3.)/2+n/2*v.t);}