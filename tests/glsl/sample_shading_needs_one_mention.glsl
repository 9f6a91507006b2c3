// forbid: gl_SampleID
#version 400
in vec4 v;
out vec4 color;

void main() {
    int unread = gl_SampleID;
    color = v + gl_SamplePosition.x;
}
