#version 450
#extension GL_EXT_control_flow_attributes:enable
uniform float x;out vec4 color;void main(){color=vec4(1);[[dont_unroll]]do color*=2;while(color.s<x);}