#version 120
attribute vec2 corner;void main(){gl_Position=vec4(0,0,corner);}