#version 330
uniform mat4 m;in vec4 v;out vec4 color;void main(){vec4 t=m*v;color=t*sin(t);}