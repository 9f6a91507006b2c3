#version 100
precision highp float;varying vec4 v;float s=.5;const float e=float(1);float t=e;void main(){t+=v.p;gl_FragColor=vec4(s,t,v);}