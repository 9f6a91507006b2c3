// options: {"disable": ["FunctionInliner"]}
#version 330
uniform float x;
in vec4 v;
out vec4 color;

float count;

float next() { return count += 1.0; }

void main() {
    count = v.x;
    color.x = sin(next());
    color.y = sin(next());
    color.zw = vec2(next() * x, next() * x);
}
