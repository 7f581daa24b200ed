/* A pixel's coverage is how far inside the capsule its centre lies, plus a half. */

in vec4 v_capsule; /* along its axis, across it, half its length, its radius */
in vec4 v_color;

out vec4 o_color;

void main()
{
    float from_axis = length(vec2(max(abs(v_capsule.x) - v_capsule.z, 0.0), v_capsule.y));
    o_color = vec4(v_color.rgb, 1.0) * v_color.a * saturate(v_capsule.w - from_axis + 0.5);
}
