// options: {"stage": "vert", "minify": true}
// ES 1.00 allows any index only on a uniform.
// expect: modelViewProjection[column]
// expect: =modelViewProjection;
#version 100
uniform mat4 modelViewProjection;
uniform int column;
attribute vec4 position;

void main() {
    gl_Position = modelViewProjection * (position * modelViewProjection);
    gl_Position += modelViewProjection * (gl_Position * modelViewProjection);
    gl_Position -= modelViewProjection * (position.wzyx * modelViewProjection);
    if (column >= 0 && column < 4) gl_Position += modelViewProjection[column];
}
