#version 400
layout(vertices=3)out;uniform int n;out vec4 corners[3];void main(){int t=n*n;corners[gl_InvocationID]=vec4(t);barrier();for(;t>1;)gl_TessLevelOuter[gl_InvocationID]=corners[t%3].s,t/=2;}