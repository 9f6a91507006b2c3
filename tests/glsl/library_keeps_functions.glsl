// cannot run: it has no main
// expect: float luminance(vec3 color, float unused)
// expect: float doubled(
// expect: exposure
#version 330
float exposure = 1.0;

float doubled(float value) { return value * (1.0 + 1.0); }

float luminance(vec3 color, float unused) {
    return doubled(dot(color, vec3(0.2, 0.7, 0.1))) * exposure;
}
