// options: {"minify": true, "keep_names": ["tonemap"]}
// expect: struct Light{vec3 tint;float range;}
// expect: Camera
// expect: exposure
// expect: tonemap(
// forbid: Private
// forbid: weight
#version 330
struct Light { vec3 tint; float range; };
struct Private { vec3 weight; };
uniform Light sun;
layout(std140) uniform Camera { float exposure; };
uniform int n;
in vec4 v;
out vec4 color;

vec3 tonemap(vec3 c) {
    for (int i = 0; i < n; i++) {
        if (c.x < 1.0) return c;
        c *= 0.5;
    }
    return c;
}

void main() {
    Private parts[2] = Private[2](Private(sun.tint), Private(v.xyz));
    color = vec4(tonemap(parts[n & 1].weight * exposure), sun.range);
}
