#version 300 es
precision highp float;
#define USE_FOG 0

struct Light { vec3 direction; vec3 color; };
uniform vec3 sunDirection, fogColor;
in vec3 normal;
out vec4 color;

float lambert(Light light, vec3 n) { return max(dot(n, light.direction), 0.0); }

void main() {
    Light sun = Light(sunDirection, vec3(1.0, 0.9, 0.8) * 2.0);
    vec3 sum = vec3(0.0);
    sum += sun.color * lambert(sun, normalize(normal));
    if (USE_FOG == 1) sum = mix(sum, fogColor, 0.5);
    color.rgb = sum;
    color.a = 1.0;
}
