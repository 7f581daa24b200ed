/* Turns the scene's radiance into sRGB colours, with the background and the grid behind it. */

uniform sampler2D u_image;
uniform isampler2D u_ids;
uniform sampler2D u_ground;
uniform sampler2D u_bloom;

out vec4 o_color; /* not premultiplied */

/* Khronos PBR Neutral, in its specification's symbols. frame/tonemap.c explains them. */
vec3 tonemap_neutral(vec3 color)
{
    const float F90 = 0.04, Ks = 0.8 - F90, Kd = 0.15;
    float x = min3(color);
    color -= x <= 2.0 * F90 ? x - x * x / (4.0 * F90) : F90;

    float p = max3(color);
    if (p <= Ks)
        return color;
    float p_n = 1.0 - square(1.0 - Ks) / (p + 1.0 - 2.0 * Ks);
    float g = 1.0 / (Kd * (p - p_n) + 1.0);
    return mix(vec3(p_n), color * p_n / p, g);
}

/* AgX, as frame/tonemap.c has it. */
vec3 tonemap_agx(vec3 color)
{
    color = mat3(0.84248, 0.04233, 0.04238, 0.07843, 0.87847, 0.07843, 0.07922, 0.07917, 0.87914) * color;
    vec3 x = clamp((log2(max(color, 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    color = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    color = mat3(1.19688, -0.05290, -0.05297, -0.09802, 1.15190, -0.09804, -0.09903, -0.09896, 1.15107) * color;
    return pow(max(color, 0.0), vec3(2.2));
}

/* The opacity of the shadow where a ray meets the ground. Four taps smooth its noise. */
float ground_shadow(vec3 origin, vec3 direction)
{
    float t = -(view.eye.y + origin.y) / direction.y;
    vec2 uv = (origin.xz + t * direction.xz - view.ground_corner) / view.ground_side;
    if (!(direction.y < 0.0 && t > 0.0) || max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5)
        return 0.0;
    vec3 d = vec3(0.6, -0.6, 0.0) / float(textureSize(u_ground, 0).x);
    return 0.25 * (textureLod(u_ground, uv + d.xx, 0.0).r + textureLod(u_ground, uv + d.xy, 0.0).r +
                   textureLod(u_ground, uv + d.yx, 0.0).r + textureLod(u_ground, uv + d.yy, 0.0).r);
}

/* Both colours are premultiplied. A highlight on clear glass hides what lies behind it, so coverage
 * is at least brightness. */
vec4 tonemap(vec4 radiance)
{
    float coverage = saturate(max(radiance.a, max3(radiance.rgb)));
    vec3 color = view.white_gain * radiance.rgb / max(coverage, 1e-6);
#ifdef AGX
    color = tonemap_agx(color);
#else
    if (view.tonemap == TONEMAP_NEUTRAL)
        color = tonemap_neutral(color);
#endif
    return coverage * vec4(clamp(color, 0.0, 1.0), 1.0);
}

/* Light of any strength in four bytes: three fractions of 2^e, and e + 128. */
vec4 share_exponent(vec3 light)
{
    float e = ceil(log2(clamp(max3(light), 1e-30, 1e30)));
    return vec4(light * exp2(-e), (e + 128.0) / 255.0);
}

/* A hash, so that neighbouring ids get unlike colours. */
vec3 false_color(int stored_id)
{
    uint h = uint(is_selected(stored_id) ? -2 - stored_id : stored_id) + 1u;
    h = (h ^ h >> 16) * 0x7FEB352Du;
    h = (h ^ h >> 15) * 0x846CA68Bu;
    return 0.2 + 0.8 * vec3(uvec3(h >> 24, h >> 16, h >> 8) & 255u) / 255.0;
}

/* From white at the nearest part of the scene to dark at the farthest. */
vec3 depth_color(float depth)
{
    float far = (metres_ahead(depth) - view.depth_range.x) / (view.depth_range.y - view.depth_range.x);
    return vec3(mix(1.0, 0.08, saturate(far)));
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 origin, direction;
    ray_through(gl_FragCoord.xy, origin, direction);

    vec4 color = texelFetch(u_image, pixel, 0);
    float uncovered = 1.0 - color.a;
    color.rgb *= view.radiance_range;
#if defined(SHOW_IDS)
    color.rgb = color.a * linear_from_srgb(false_color(texelFetch(u_ids, pixel, 0).r));
#elif defined(SHOW_DEPTH)
    color.rgb = color.a * linear_from_srgb(depth_color(depth_at(pixel)));
#endif

#ifdef GROUND
    color.a += uncovered * ground_shadow(origin, direction);
#endif
#ifdef SKY_BEHIND
    if (uncovered > 0.0) {
        vec3 sky = view.background == BACKGROUND_BLURRED_SKY
                       ? sky_radiance(direction, BLURRED_SKY_ROUGHNESS)
                       : view.sky_strength * read_panorama(mat3(view.sky_from_world) * direction, 0.0);
        color += (1.0 - color.a) * vec4(min(view.exposure * sky, 6e4), 1.0);
    }
#endif
#ifdef LINEAR_LIGHT
    o_color = share_exponent(color.rgb + (1.0 - color.a) * view.background_color);
    return;
#endif
#ifdef BLOOM
    vec2 place = (gl_FragCoord.xy + view.window_corner) / vec2(view.picture_width, view.picture_height);
    color.rgb += view.bloom * view.radiance_range * textureLod(u_bloom, place, 0.0).rgb;
#endif
    color = tonemap(color);
    if (view.background != BACKGROUND_NONE)
        color += (1.0 - color.a) * vec4(view.background_color, 1.0);
    o_color = vec4(srgb_from_linear(color.rgb / max(color.a, 1e-6)), color.a);
#ifdef TRACED
    o_color = vec4(0.0); /* present.frag.glsl puts the tracer's picture under the grid and the outline */
#endif

#ifdef GRID
    /* Blended surfaces leave no depth, so where nothing else stands, their coverage dims the grid. */
    float grid_depth, depth = depth_at(pixel);
    vec4 grid = trace_grid(origin, direction, grid_depth);
    float seen = depth == 1.0 ? uncovered : grid_depth < depth ? 1.0 : 0.0;
#ifdef TRACED
    o_color = vec4(grid.rgb, seen * grid.a);
#else
    o_color.rgb = mix(o_color.rgb, grid.rgb, seen * grid.a);
#endif
#endif
}
