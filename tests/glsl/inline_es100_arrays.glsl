// ES 1.00 cannot assign an array, so a parameter that is written needs its call.
#version 100
precision highp float;
varying vec4 v;

float product(float weights[2]) {
    weights[0] += 1.0;
    return weights[0] * weights[1];
}

void main() {
    float weights[2];
    weights[0] = v.x;
    weights[1] = v.y;
    gl_FragColor = vec4(product(weights), weights[0], 0.0, 1.0);
}
