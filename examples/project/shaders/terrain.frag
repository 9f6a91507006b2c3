#version 330
#include "fog.glsl"

uniform vec3 sunDirection;
in vec2 uv;
in float distanceToEye;
out vec4 color;

const vec3 GRASS = vec3(0.25, 0.5, 0.125);
const float AMBIENT = 1.0 / 4.0;

float lambert(vec3 normal) {
    return max(dot(normal, sunDirection), 0.0);
}

void main() {
    vec3 normal = normalize(vec3(sin(uv * 12.0), 2.0));
    vec3 lit = GRASS * (AMBIENT + lambert(normal));
#ifdef FOG
    lit = applyFog(lit, distanceToEye, QUALITY);
#endif
    color = vec4(lit, 1.0);
}
