#version 330

uniform int n;
in vec4 v;
out vec4 color;
uniform vec3 ray;
uniform ivec2 counts;

void main() {
    color = v * ray.y;
    float ray_y = ray[1];
    for (int i = 0; i < counts.x; i++) {
        color.xy = color.yz * ray.xz + v.y;
        for (int j = 0; j < n; j++) {
            if (color.x > ray_y) {
                color *= ray_y;
            }
        }
    }
}
