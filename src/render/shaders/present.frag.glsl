/* Shows the running mean. */

uniform usampler2D u_history;
uniform sampler2D u_image; /* the tracer's picture, of any size, from the top row down */
uniform vec4 u_factors[1]; /* the size that it is shown at */

out vec4 o_color;

vec4 mean_at(ivec2 pixel) { return vec4(texelFetch(u_history, pixel, 0)) / 65535.0; }

void main()
{
    vec2 uv = gl_FragCoord.xy / u_factors[0].xy;
#ifdef STRETCHED
    /* Integers are not filtered for us. */
    ivec2 size = textureSize(u_history, 0);
    vec2 at = max(uv * vec2(size) - 0.5, 0.0);
    ivec2 low = ivec2(at), high = min(low + 1, size - 1);
    o_color = mix(mix(mean_at(low), mean_at(ivec2(high.x, low.y)), fract(at.x)),
                  mix(mean_at(ivec2(low.x, high.y)), mean_at(high), fract(at.x)), fract(at.y));
#else
    o_color = mean_at(ivec2(gl_FragCoord.xy));
#endif
#ifdef TRACED
    o_color = vec4(mix(textureLod(u_image, vec2(uv.x, 1.0 - uv.y), 0.0).rgb, o_color.rgb, o_color.a), 1.0);
#endif
}
