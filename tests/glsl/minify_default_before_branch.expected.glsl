#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){float e=cos(v.w),t=1;if(x>y)t=sin(v.x*3+v.y),t+=t*t;color=v*t+e;e*=t;if(x>0)color=color*e+e,e=color.y;else e=2;color+=t*e*e;}