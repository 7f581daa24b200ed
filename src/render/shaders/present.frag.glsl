/* Shows the running mean. */

uniform usampler2D u_history;
uniform sampler2D u_image; /* the tracer's picture, of any size, from the top row down */

out vec4 o_color;

void main()
{
    o_color = vec4(texelFetch(u_history, ivec2(gl_FragCoord.xy), 0)) / 65535.0;
#ifdef TRACED
    vec2 uv = gl_FragCoord.xy / vec2(textureSize(u_history, 0));
    o_color = vec4(mix(textureLod(u_image, vec2(uv.x, 1.0 - uv.y), 0.0).rgb, o_color.rgb, o_color.a), 1.0);
#endif
}
