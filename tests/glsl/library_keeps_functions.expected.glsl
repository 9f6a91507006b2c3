#version 330

float exposure = 1.0;

float doubled(float value) {
    return value * 2.0;
}

float luminance(vec3 color, float unused) {
    return dot(color, vec3(0.2, 0.7, 0.1)) * 2.0 * exposure;
}
