#version 330
uniform float x,y;in vec4 v;out vec4 color;void main(){color=v;if(x>y)color=v+v.tpqs,color*=color.qpts;if(x>0){color-=v.pqst;color*=color.tsqp;color+=color.ppss;}}