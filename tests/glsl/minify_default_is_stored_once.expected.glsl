#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){float e=1;if(x>y){if(v.x>0)e=sin(v.y*3+v.z),e+=e*e;e=mix(e,e*e,x);}color=v*e+e;}