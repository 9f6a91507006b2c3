// The counter has an effect, and the second offset reads what it changed.
// options: {"passes": ["CommonSubexpressionEliminator"]}
// match: (?s)\A(?!.*= place\(\).*place\(\))
// expect: next() + next()
// match: (?s)offset\(\) .*offset\(\) .*offset\(\);
#version 330
uniform float x, y;
uniform int n;
in vec4 v;
out vec4 color;

float count = 0.0;

vec2 place() { return sin(v.xy * x) + v.zw; }
float next() { return count += y; }
float offset() { return count * x; }

void main() {
    vec2 first = place();
    color = vec4(first, place() * y);
    color.x += offset() * 2.0;
    color.y += next() + next();
    color.z += offset();
}
