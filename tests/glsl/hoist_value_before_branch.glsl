// The branch and the code after it share one cosine, and one product of lanes.
// match: (?s)\A(?!.*cos\(.*cos\()
// match: (?s)\A(?!.*v\.xy \* v\.zw.*v\.xy \* v\.zw)
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

void main() {
    color = v;
    if (v.z > 0.5) {
        for (int i = 0; i < n; i++) color.xy += v.xy * v.zw;
        color.w *= cos(v.w * y);
    }
    color.z += x;
    float wave = cos(v.w * y);
    color.xy *= v.xy * v.zw + wave;
    color.w -= wave;
}
