/* OverlayVertex in overlay_pass.c explains the attributes. */

layout(location = 0) in vec2 a_position;
layout(location = 1) in vec4 a_capsule;
layout(location = 2) in vec4 a_color;

uniform vec4 u_factors[1];
#define PICTURE_SIZE u_factors[0].xy

out vec4 v_capsule;
out vec4 v_color;

void main()
{
    gl_Position = vec4((2.0 * a_position / PICTURE_SIZE - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    v_capsule = a_capsule;
    v_color = a_color;
}
