// options: {"disable": ["FunctionInliner"]}
// Drivers refuse a function with a result and no `return`.
#version 300 es
precision highp float;
in vec4 v;
out vec4 color;

const bool IS_OPAQUE = false;

float coverage() {
    if (IS_OPAQUE) return 1.0;
    discard;
}

void main() {
    color = v;
    if (v.x > 0.5) color.x = coverage();
}
