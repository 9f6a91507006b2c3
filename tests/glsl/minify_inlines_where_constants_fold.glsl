// options: {"minify": true}
// With a gloss of zero, little is left of one copy.
// match: \A[^{]*void main
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

uniform sampler2D atlas;

vec4 reflection(vec2 place, float gloss) {
    float level = clamp(1.0 - gloss, 0.0, 1.0) * 5.0, whole = floor(level);
    vec2 scaled = place * exp2(-whole);
    if (whole == 0.0) {
        vec2 across = dFdx(place), down = dFdy(place);
        float detail = clamp(0.5 * log2(max(dot(across, across), dot(down, down))) - y, 0.0, 5.0);
        scaled = mix(place * exp2(-floor(detail)), place * exp2(-ceil(detail)), fract(detail));
        scaled += sin(scaled.yx * detail) * cos(across - down) * smoothstep(0.0, y, detail);
    }
    return mix(textureLod(atlas, scaled, 0.0), textureLod(atlas, scaled * 0.5, 0.0), level - whole);
}

void main() {
    color = reflection(v.xy, x) + reflection(v.zw, 0.0);
}
