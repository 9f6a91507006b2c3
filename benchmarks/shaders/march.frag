#version 300 es
// A small ray marcher.
precision highp float;

const int STEPS = 48;
const float FAR = 12.0;
const vec3 SUN = normalize(vec3(0.5, 0.8, -0.3));

uniform float time;
in vec2 uv;
out vec4 color;

mat2 rotation(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }
float sphere(vec3 point, float radius) { return length(point) - radius; }
float ring(vec3 point, vec2 radii) {
    return length(vec2(length(point.xz) - radii.x, point.y)) - radii.y;
}

float blend(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0) / width;
    return min(a, b) - overlap * overlap * width / 4.0;
}

float scene(vec3 point) {
    vec3 tilted = point;
    tilted.xy = rotation(0.6) * tilted.xy;
    float body = blend(sphere(point, 0.7), ring(tilted, vec2(1.1, 0.2)), 0.5);
    return min(body, point.y + 1.5);
}

vec3 normalAt(vec3 point) {
    vec2 nudge = vec2(0.02, 0.0);
    return normalize(vec3(
        scene(point + nudge.xyy) - scene(point - nudge.xyy),
        scene(point + nudge.yxy) - scene(point - nudge.yxy),
        scene(point + nudge.yyx) - scene(point - nudge.yyx)));
}

void main() {
    vec3 origin = vec3(0.0, 0.0, -4.0);
    vec3 ray = normalize(vec3(uv * 2.0 - 1.0, 1.5));
    origin.xz = rotation(time) * origin.xz;
    ray.xz = rotation(time) * ray.xz;
    float travelled = 0.0;
    for (int i = 0; i < STEPS; i++) {
        travelled = min(travelled + scene(origin + ray * travelled), FAR);
    }
    float light = max(dot(normalAt(origin + ray * travelled), SUN), 0.0);
    vec3 shaded = vec3(0.9, 0.6, 0.4) * (0.2 + 0.8 * light);
    color = vec4(mix(shaded, vec3(0.6, 0.7, 0.9), pow(travelled / FAR, 2.0)), 1.0);
}
