#version 330

float exposure = 1.0;

void expose(float stops) {
    exposure = exp2(stops);
}

float exposed(float value, float unused) {
    return value * exposure;
}
