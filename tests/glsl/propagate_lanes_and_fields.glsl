// forbid: Ray
// forbid: 3.0
#version 330
uniform float y;
in vec4 v;
out vec4 color;

struct Ray { vec3 origin; float reach; };

void main() {
    Ray ray = Ray(vec3(v.xy, 3.0), 2.0);
    vec3 start = ray.origin;
    if (v.z > 0.5) start.x = y;
    color = vec4(start.xy, start.z * ray.reach, 1.0);
}
