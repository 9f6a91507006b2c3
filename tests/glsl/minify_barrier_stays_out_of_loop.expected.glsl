#version 400
layout(vertices=3)out;uniform int n;out vec4 corners[3];void main(){int e=n*n;corners[gl_InvocationID]=vec4(e);barrier();for(;e>1;)gl_TessLevelOuter[gl_InvocationID]=corners[e%3].x,e/=2;}