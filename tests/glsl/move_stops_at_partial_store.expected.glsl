#version 330

in vec4 v;
out vec4 color;

void main() {
    vec3 point = sin(v.xyz);
    color = point.xyzx;
    point.xy = cos(v.zw);
    if (length(point.yz) > 1.0) {
        color = v;
    }
}
