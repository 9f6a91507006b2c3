#version 330
float pow(float t,int e){return e==0?1:pow(t,float(e));}