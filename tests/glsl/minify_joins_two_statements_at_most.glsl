// options: {"minify": true}
// match: if\(x>y\)[^{;]*,[^;]*;
// expect: if(x>0){
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (x > y) { color += v.yzwx; color *= color.wzyx; }
    if (x > 0.0) { color -= v.zwxy; color *= color.yxwz; color += color.zzxx; }
}
