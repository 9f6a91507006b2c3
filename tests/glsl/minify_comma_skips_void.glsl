// options: {"minify": true, "disable": ["FunctionInliner"]}
// WebGL allows no void operand of the comma operator.
// expect: ();
// forbid: (),
#version 300 es
precision highp float;
uniform float x, y;
in vec4 v;
out vec4 color;

void shift() { color = color.yzwx * x; }

void main() {
    color = v;
    if (v.x > 0.5) {
        shift();
        color.x += y;
        shift();
        color.y += y;
    }
}
