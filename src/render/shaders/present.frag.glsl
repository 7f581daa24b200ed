/* Shows the running mean. */

uniform usampler2D u_history;

out vec4 o_color;

void main()
{
    o_color = vec4(texelFetch(u_history, ivec2(gl_FragCoord.xy), 0)) / 65535.0;
}
