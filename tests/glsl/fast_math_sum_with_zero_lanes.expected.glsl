#version 330
in vec4 v;out vec4 color;void main(){color=sin(v)*3+vec4(-.75,0,0,0);}