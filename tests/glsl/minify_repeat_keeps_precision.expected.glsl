#version 300 es
precision mediump float;uniform float a;out vec4 color;void main(){highp float t=a*a;color=vec4(t*a,sin(t),0,1);}