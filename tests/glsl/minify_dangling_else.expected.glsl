#version 330
uniform int n;in vec4 v;out vec4 color;void main(){color=v;if(v.x>.5){for(int e=0;e<n;e++)if(color.y<2)color.y+=v.z;}else color.z=2,color=sin(color);}