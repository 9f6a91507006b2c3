#version 330

in vec4 v;
out vec4 color;

void main() {
    color = v;
    int i = 0;
    if (!(v.x > 0.8)) {
        color.x = v.x + 0.2;
        if (!(v.y > 0.6)) {
            color.y = v.y + 0.3;
        }
        i = 1;
        if (!(color.x > 0.8)) {
            color.x += 0.2;
            if (!(color.y > 0.6)) {
                color.y += 0.3;
            }
            i = 2;
            if (!(color.x > 0.8)) {
                color.x += 0.2;
                if (!(color.y > 0.6)) {
                    color.y += 0.3;
                }
                i = 3;
            }
        }
    }
    color.w = float(i);
}
