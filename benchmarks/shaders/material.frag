#version 300 es
// A physically based material, layered the way that engines layer theirs.
precision highp float;

#define LIGHT_COUNT 3
const float PI = 3.14159265;
const bool HAS_CLEARCOAT = false;

struct Light { vec3 position; vec3 tint; float range; };
struct Surface { vec3 albedo; vec3 normal; vec3 view; float roughness; float metalness; float coat; };
struct Reflected { vec3 diffuse; vec3 specular; vec3 coat; };

uniform Light lights[LIGHT_COUNT];
uniform sampler2D albedoMap;
uniform sampler2D finishMap;
uniform vec3 eye;
uniform vec3 fogTint;
uniform float exposure;
in vec3 worldPosition;
in vec3 worldNormal;
in vec2 uv;
out vec4 color;

float saturate(float value) { return clamp(value, 0.0, 1.0); }
float square(float value) { return value * value; }
vec3 toLinear(vec3 encoded) { return pow(abs(encoded), vec3(2.2)); }
vec3 toEncoded(vec3 linear) { return pow(abs(linear), vec3(1.0 / 2.2)); }

vec3 fresnel(vec3 head, float cosine) {
    float grazing = 1.0 - cosine;
    return head + (vec3(1.0) - head) * square(square(grazing)) * grazing;
}

float distribution(float roughness, float cosine) {
    float spread = square(square(roughness));
    return spread / (PI * square(square(cosine) * (spread - 1.0) + 1.0));
}

float visibility(float roughness, float toLight, float toEye) {
    float k = square(roughness) / 2.0;
    return 0.25 / ((toLight * (1.0 - k) + k) * (toEye * (1.0 - k) + k));
}

vec3 highlight(Surface surface, vec3 direction, vec3 head, float roughness) {
    vec3 halfway = normalize(direction + surface.view);
    float toLight = saturate(dot(surface.normal, direction));
    float toEye = saturate(dot(surface.normal, surface.view));
    return fresnel(head, saturate(dot(halfway, surface.view)))
        * distribution(roughness, saturate(dot(surface.normal, halfway)))
        * visibility(roughness, toLight, toEye);
}

void addLight(Light light, Surface surface, inout Reflected reflected) {
    vec3 offset = light.position - worldPosition;
    vec3 direction = offset / length(offset);
    float falloff = 1.0 / (1.0 + dot(offset, offset) / (square(light.range) + 1.0));
    vec3 arriving = light.tint * falloff * saturate(dot(surface.normal, direction));
    vec3 head = mix(vec3(0.04), surface.albedo, surface.metalness);
    reflected.diffuse += arriving * surface.albedo * (1.0 - surface.metalness) / PI;
    reflected.specular += arriving * highlight(surface, direction, head, surface.roughness);
    reflected.coat += arriving * highlight(surface, direction, vec3(0.04), 0.1) * surface.coat;
}

Surface readSurface() {
    Surface surface;
    vec4 base = vec4(1.0);
    base *= texture(albedoMap, uv);
    surface.albedo = toLinear(base.rgb);
    surface.normal = normalize(worldNormal);
    surface.view = normalize(eye - worldPosition);
    surface.roughness = max(texture(finishMap, uv).g, 0.2);
    surface.metalness = texture(finishMap, uv).b;
    surface.coat = HAS_CLEARCOAT ? texture(finishMap, uv).r : 0.0;
    return surface;
}

void main() {
    Surface surface = readSurface();
    Reflected reflected = Reflected(vec3(0.0), vec3(0.0), vec3(0.0));
    for (int i = 0; i < LIGHT_COUNT; i++) {
        addLight(lights[i], surface, reflected);
    }
    vec3 total = reflected.diffuse + reflected.specular;
    if (HAS_CLEARCOAT) total += reflected.coat;
    total = mix(total, fogTint, saturate(length(eye - worldPosition) / 64.0));
    total *= exposure;
    color = vec4(toEncoded(total / (abs(total) + 1.0)), 1.0);
}
