// options: {"minify": true, "disable": ["FunctionInliner"]}
// Mesa keeps a counter in scope past its loop, and then misreads a struct of that name.
#version 100
precision highp float;
varying vec4 v;

struct Pair { float a; vec2 b; };
uniform vec4 taps[2];

Pair spun(Pair pair) {
    for (int i = 0; i < 20; i++) pair = Pair(pair.b.x, vec2(pair.b.y, pair.a * 0.9));
    return pair;
}

void main() {
    gl_FragColor = v;
    for (int i = 0; i < 20; i++) gl_FragColor += sin(gl_FragColor.yzwx) * 0.1;
    Pair pair = spun(Pair(gl_FragColor.x, gl_FragColor.yz));
    pair = spun(Pair(pair.b.y, pair.b + pair.a));
    gl_FragColor = vec4(pair.b, pair.a, 1.0);
}
