#version 300 es
precision highp float;uniform float x,y;in vec4 v;out vec4 color;void e(){color=color.yzwx*x;}void main(){color=v;if(v.x>.5){e();color.x+=y;e();color.y+=y;}}