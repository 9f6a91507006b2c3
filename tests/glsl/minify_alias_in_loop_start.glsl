// options: {"stage": "vert", "minify": true}
// With no version it may be ES 1.00, where a counter starts at a constant.
// match: for\(float \w=\.0765
attribute vec4 position;

void main() {
    vec4 c = position * 0.076543216 + 0.076543216;
    c = sin(c * 0.076543216 - 0.076543216) / 0.076543216;
    c = cos(c * 0.076543216 + 0.076543216) * 0.076543216 - 0.076543216;
    for (float t = 0.076543216; t < 9.0; t += 0.5) c = c.yzwx + t;
    gl_Position = c;
}
