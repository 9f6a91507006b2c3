#version 100
precision highp float;varying vec4 v;void main(){gl_FragColor=vec4(v.st*2.,min(v.p,1.),1);}