// options: {"disable": ["FunctionInliner"]}
// The arguments are constants, but the calls write, or read what changes.
#version 330
in vec4 v;
out vec4 color;

float total;

float add(float amount) {
    total = amount;
    return amount;
}

float scaled(float gain) { return total * gain; }

void main() {
    total = v.x;
    color.x = scaled(2.0);
    color.y = add(3.0);
    color.zw = vec2(scaled(4.0), v.w);
}
