#version 300 es
// A skinned mesh, with features that this variant leaves off.
precision highp float;

const int MORPH_COUNT = 0;
const float WIND = 0.0;

uniform mat4 bones[8];
uniform mat4 model;
uniform mat4 viewProjection;
uniform vec4 morphWeights;
uniform float time;
in vec3 position;
in vec3 normal;
in vec2 texCoord;
in vec4 joints;
in vec4 weights;
out vec3 worldPosition;
out vec3 worldNormal;
out vec2 uv;

struct Vertex { vec4 position; vec3 normal; vec2 uv; };

mat4 bone(float joint) { return bones[int(clamp(joint, 0.0, 7.0))]; }

mat4 skin() {
    mat4 sum = mat4(0.0);
    for (int i = 0; i < 4; i++) sum += bone(joints[i]) * weights[i];
    return sum;
}

void morph(inout Vertex vertex) {
    for (int i = 0; i < MORPH_COUNT; i++) vertex.position.xyz += vertex.normal * morphWeights[i];
}

void sway(inout Vertex vertex) {
    vertex.position.x += WIND * sin(time + vertex.position.y) * vertex.position.y;
}

Vertex transformed(Vertex vertex, mat4 matrix, mat3 uvMatrix) {
    vertex.position = matrix * vertex.position;
    vertex.normal = mat3(matrix) * vertex.normal;
    vertex.uv = (uvMatrix * vec3(vertex.uv, 1.0)).xy;
    return vertex;
}

void main() {
    Vertex vertex = Vertex(vec4(position, 1.0), normal, texCoord);
    morph(vertex);
    vertex = transformed(vertex, skin(), mat3(1.0));
    sway(vertex);
    vertex = transformed(vertex, model, mat3(1.0));
    worldPosition = vertex.position.xyz;
    worldNormal = normalize(vertex.normal);
    uv = vertex.uv;
    gl_Position = viewProjection * vertex.position;
}
