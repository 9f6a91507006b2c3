#version 330
uniform int n;in vec4 v;out vec4 color;void main(){color=v;for(int t=0;t<n;)color=sin(color.tpqs),t++;}