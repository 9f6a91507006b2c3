#version 330
struct t{float e;int o;};uniform float x,y;uniform int n;in vec4 v;out vec4 color;void main(){t e[2];e[0]=t(x,1);e[1]=t(y,0);color=vec4(dot(vec2(1.5,3),v.xy),e[n&1].e,e[n&1].o,1);}