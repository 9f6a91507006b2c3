#version 330

uniform float x;
uniform float y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec3 lane = normalize(v.xyz + 2.0);
    vec3 branched = normalize(v.yzw + 3.0);
    vec3 looped = normalize(v.zwx + 4.0);
    vec3 late = v.wxy + 5.0;
    vec3 chosen = v.xzw + 6.0;
    color = vec4(lane + branched + looped, 1.0);
    lane.y *= 2.0;
    if (x > y) {
        branched += color.wxy;
    }
    for (int i = 0; i < n; i++) {
        color.xyz += normalize(looped);
        looped *= color.xyz;
        late = normalize(v.xyw + color.xyz);
    }
    switch (n) {
    case 1:
        chosen = normalize(v.wyx + color.zyx);
    default:
        color.xyz += normalize(chosen) + chosen;
    }
    color.xyz += normalize(lane) * normalize(branched) + normalize(late) + lane * branched * late;
}
