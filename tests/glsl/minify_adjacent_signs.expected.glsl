#version 330
in vec4 v;out vec4 color;void main(){float e=v.x,t=v.y;color.x=e- -t;color.y=e++ +t;color.z=e+ ++t;color.w=- -e- --t;}