#pragma once

const vec3 FOG_COLOR = vec3(0.75, 0.8125, 0.875);

vec3 applyFog(vec3 surface, float depth, int quality) {
    float thickness = depth * 0.125;
    float clarity = clamp(1.0 - thickness, 0.0, 1.0);
    if (quality == 1) clarity = exp(-thickness);
    if (quality == 2) clarity = exp(-thickness * thickness);
    return mix(FOG_COLOR, surface, clarity);
}
