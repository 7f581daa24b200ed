/* The glow that frame/bloom.h describes. The first pass gathers what is brighter than white from
 * the picture. The second blurs the mip levels of that. */

uniform sampler2D u_image;

uniform vec4 u_factors[1];
#define GRID_SIZE u_factors[0].xy

out vec4 o_color;

void main()
{
    vec3 sum = vec3(0.0);
#ifdef SECOND_PASS
    for (float level = 1.0; level <= 4.0; level++) {
        for (int tap = 0; tap < 25; tap++) {
            vec2 offset = vec2(tap % 5, tap / 5) - 2.0;
            vec2 weights = (6.0 - 1.5 * abs(offset) - 0.5 * offset * offset) / 16.0;
            vec2 uv = (gl_FragCoord.xy + offset * exp2(level)) / GRID_SIZE;
            sum += weights.x * weights.y / 4.0 * textureLod(u_image, uv, level).rgb;
        }
    }
#else
    int taps = min((textureSize(u_image, 0).y - 1) / 256 + 1, 8);
    for (int tap = 0; tap < taps * taps; tap++) {
        vec2 within = (vec2(tap % taps, tap / taps) + 0.5) / float(taps);
        vec3 light = textureLod(u_image, (floor(gl_FragCoord.xy) + within) / GRID_SIZE, 0.0).rgb;
        float peak = max(max3(light) * view.radiance_range, 1.0);
        sum += light * min(peak - 1.0, 64.0) / (peak * float(taps * taps));
    }
#endif
    o_color = vec4(sum, 1.0);
}
