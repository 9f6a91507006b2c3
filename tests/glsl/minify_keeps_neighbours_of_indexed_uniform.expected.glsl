#version 330
uniform int n;uniform vec4 taps[2];uniform float after;uniform bool last;in vec4 v;out vec4 color;void main(){color=last?taps[n]*after:v;}