#version 300 es
precision highp float;uniform float x,y;in vec4 v;out vec4 color;void t(){color=color.tpqs*x;}void main(){color=v;if(v.s>.5){t();color.s+=y;t();color.t+=y;}}