#version 430

layout(local_size_x = 2) in;
layout(std430, binding = 0) buffer Lock {
    int flag;
};

void main() {
    while (flag == 0) {
    }
}
