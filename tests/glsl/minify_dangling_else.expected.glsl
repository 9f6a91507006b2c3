#version 330
uniform int n;in vec4 v;out vec4 color;void main(){color=v;if(v.s>.5){for(int t=0;t<n;t++)if(color.t<2)color.t+=v.p;}else color.p=2,color=sin(color);}