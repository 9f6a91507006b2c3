#version 300 es
precision highp float;

uniform float x;
uniform float y;
in vec4 v;
out vec4 color;

void main() {
    color.xyz = mix(vec3(0.0), vec3(3.0), lessThan(v.xyz, vec3(x))) + v.w * vec3(1.0, 256.0, 65536.0) * 0.0001;
    color.xyw = vec3(color.xy * (x > y ? v.xy : v.wz), 1.0);
}
