// options: {"unroll": 3}
// forbid: for (
#version 100
precision highp float;
varying vec4 v;

uniform sampler2D layers[3];

void main() {
    gl_FragColor = v;
    for (int i = 0; i < 3; i++) {
        vec4 texel;
        texel = texture2D(layers[i], v.xy);
        gl_FragColor = mix(gl_FragColor, texel, texel.a);
    }
}
