// glslang: -V -o /dev/null
// cannot run: it is for Vulkan
// forbid: 3000.25 *
// forbid: 70000 *
// match: (?s)const highp int k = 70000;.*k \* COUNT;.*void main
#version 310 es
precision mediump float;
layout(constant_id = 0) const float SCALE = 1.5;
layout(location = 0) out vec4 color;

const highp float FAR = 3000.25;
const highp int MANY = 70000;
layout(constant_id = 1) const int COUNT = 2;
const highp int reach = MANY * COUNT;

void main() {
    highp float far = FAR;
    highp int many = MANY;
    color = vec4(fract(far * SCALE), many * gl_MaxDrawBuffers > 100000, reach, 1.0);
}
