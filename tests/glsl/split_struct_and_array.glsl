// forbid: Surface
// forbid: [
#version 330
uniform float x, y;
in vec4 v;
out vec4 color;

struct Surface { vec3 normal; float roughness; float unread; };

void main() {
    Surface surface = Surface(normalize(v.xyz), x, sin(y));
    float taps[2];
    taps[0] = surface.normal.x;
    taps[1] = surface.roughness;
    if (v.w > 0.5) surface.roughness = taps[0];
    color = vec4(surface.normal * surface.roughness, taps[1]);
}
