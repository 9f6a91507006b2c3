#version 330
uniform int n;in vec4 v;out vec4 color;void main(){color=v;for(int e=0;e<n;)color=sin(color.yzwx),e++;}