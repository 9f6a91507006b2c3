#version 330
float pow(float s,int t){return t==0?1:pow(s,float(t));}