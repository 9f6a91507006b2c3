#version 100
precision highp float;

varying vec4 v;

void main() {
    float weights[20];
    for (int i = 0; i < 20; i++) {
        weights[i] = float(i) * 0.01;
    }
    gl_FragColor = v;
    for (int i = 0; i < 20; i++) {
        gl_FragColor += gl_FragColor.yzwx * weights[i];
    }
}
