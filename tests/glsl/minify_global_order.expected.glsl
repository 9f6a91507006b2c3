#version 100
precision highp float;varying vec4 v;float t=.5;const float o=float(1);float e=o;void main(){e+=v.z;gl_FragColor=vec4(t,e,v);}