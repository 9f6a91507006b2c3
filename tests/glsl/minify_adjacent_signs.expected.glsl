#version 330
in vec4 v;out vec4 color;void main(){float t=v.s,s=v.t;color.s=t- -s;color.t=t++ +s;color.p=t+ ++s;color.q=- -t- --s;}