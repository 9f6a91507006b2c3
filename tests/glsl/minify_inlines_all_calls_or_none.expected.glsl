#version 330
in vec4 v;out vec4 color;vec3 t(vec4 t){return t.stp*(8-t.q*7);}void main(){color=vec4(t(v*.5)+t(v*1.5)+t(v*2.5)+t(v*3.5),1);color.stp+=t(v*4.5)+t(v*5.5)+t(v);}