#version 100
precision highp float;varying vec4 v;void main(){gl_FragColor=vec4(v.xy*2.,min(v.z,1.),1);}