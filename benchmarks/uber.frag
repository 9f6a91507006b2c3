#version 330
// A forward-shading material whose features are all switched by uniforms.

struct Light {
    int kind;  // 0 directional, 1 point, 2 spot
    vec3 position, direction, color;
    float reach, cone;
};

uniform Light lights[8];
uniform int lightCount, shadowTaps, parallaxSteps, toneMapping;
uniform bool hasAlbedoMap, hasNormalMap, hasClearCoat, hasFog;
uniform sampler2D albedoMap, normalMap, heightMap, shadowMap;
uniform vec3 baseColor, fogColor, eye;
uniform float roughness, fogDensity;

in vec3 position, normal;
in vec2 uv;
out vec4 color;

vec2 displaced(vec2 at, vec3 view) {
    for (int i = 0; i < parallaxSteps; i++)
        at += view.xy * (textureLod(heightMap, at, 0.0).r - 0.5) * 0.01;
    return at;
}

float visibility(vec3 point) {
    if (shadowTaps == 0) return 1.0;
    float lit = 0.0;
    for (int i = 0; i < shadowTaps; i++) {
        float angle = float(i) * 2.4;
        vec2 at = point.xy * 0.5 + 0.5 + vec2(cos(angle), sin(angle)) * 0.002;
        lit += step(point.z * 0.1, textureLod(shadowMap, at, 0.0).r);
    }
    return lit / float(shadowTaps);
}

float highlight(vec3 n, vec3 toLight, vec3 view, float alpha) {
    float cosine = max(dot(n, normalize(toLight + view)), 0.0);
    float spread = cosine * cosine * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (3.14159 * spread * spread);
}

vec3 shade(Light light, vec3 albedo, vec3 n, vec3 view) {
    vec3 toLight = -light.direction;
    float strength = 1.0;
    if (light.kind != 0) {
        toLight = light.position - position;
        strength = max(1.0 - length(toLight) / light.reach, 0.0);
        toLight = normalize(toLight);
    }
    if (light.kind == 2) strength *= smoothstep(light.cone, 1.0, dot(-toLight, light.direction));
    vec3 reflected = albedo + highlight(n, toLight, view, roughness * roughness);
    if (hasClearCoat) reflected += 0.25 * highlight(normalize(normal), toLight, view, 0.05);
    return reflected * light.color * strength * max(dot(n, toLight), 0.0);
}

void main() {
    vec3 view = normalize(eye - position);
    vec2 at = displaced(uv, view);
    vec3 albedo = baseColor;
    if (hasAlbedoMap) albedo *= texture(albedoMap, at).rgb;
    vec3 n = normalize(normal);
    if (hasNormalMap) n = normalize(n + texture(normalMap, at).xyz - 0.5);

    vec3 sum = vec3(0.0);
    for (int i = 0; i < lightCount; i++) sum += shade(lights[i], albedo, n, view);
    sum = sum * visibility(position) + 0.03 * albedo;

    if (hasFog) sum = mix(fogColor, sum, exp(-fogDensity * distance(eye, position)));
    if (toneMapping == 1) sum /= sum + 1.0;
    if (toneMapping == 2) sum = sum * (2.51 * sum + 0.03) / (sum * (2.43 * sum + 0.59) + 0.14);
    color = vec4(pow(sum, vec3(1.0 / 2.2)), 1.0);
}
