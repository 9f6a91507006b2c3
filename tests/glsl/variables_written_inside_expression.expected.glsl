#version 330
uniform float x,y;uniform int n;in vec4 v;out vec4 color;void main(){float e=sin(v.x*x+y),t=0;color=vec4(e,e*e,e,1);color.x=e+((t=cos(v.y))*2+e);for(int e=0;e<n;e++)color*=t;}