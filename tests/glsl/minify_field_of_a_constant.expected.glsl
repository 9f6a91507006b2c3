#version 330
struct s{float t;int e;};uniform float x,y;uniform int n;in vec4 v;out vec4 color;void main(){s t[2];t[0]=s(x,1);t[1]=s(y,0);color=vec4(dot(vec2(1.5,3),v.st),t[n&1].t,t[n&1].e,1);}