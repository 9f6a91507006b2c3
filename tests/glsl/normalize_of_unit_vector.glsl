// Signs, the order of lanes and a choice among unit vectors keep the length.
// match: (?s)\A(?!.*normalize.*normalize.*normalize)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    vec3 normal = normalize(v.xyz + 2.0);
    if (x > y) normal = -normal;
    vec3 up = v.w > 0.0 ? vec3(0.0, -1.0, 0.0) : normalize(v.wzy - 3.0);
    color = vec4(normal * up, 1.0);
    for (int i = 0; i < n; i++) color.xyz += normalize(normal.zxy * vec3(-1.0, 1.0, 1.0));
    color.xyz *= normalize(up);
}
