#version 100
precision highp float;

varying vec4 v;
uniform sampler2D layers[3];

void main() {
    vec4 texel = texture2D(layers[0], v.xy);
    gl_FragColor = mix(v, texel, texel.w);
    texel = texture2D(layers[1], v.xy);
    gl_FragColor = mix(gl_FragColor, texel, texel.w);
    texel = texture2D(layers[2], v.xy);
    gl_FragColor = mix(gl_FragColor, texel, texel.w);
}
