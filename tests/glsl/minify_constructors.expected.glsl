#version 330
in vec4 v;out vec4 color;void main(){color=vec4(v.st,sin(v))+vec4(vec3(cos(v).s),.1);}