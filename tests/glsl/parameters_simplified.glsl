// options: {"disable": ["FunctionInliner"]}
// forbid: unused
// forbid: Material
// forbid: return
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

struct Material { vec3 albedo; float gloss; float unused; };

float shade(Material material, float gain, float unused) {
    color.rgb += material.albedo * material.gloss * gain;
    return gain;
}

void main() {
    color = v;
    shade(Material(v.xyz, x, 1.0), 2.0, sin(x));
    shade(Material(v.zyx, y, 1.0), 2.0, sin(y));
}
