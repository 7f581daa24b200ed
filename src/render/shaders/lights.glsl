/* Point, spot and directional lights, and their shadows. lights.c fills the two textures. */

#ifdef LIGHTS

uniform sampler2D u_lights;       /* a row for each light, then one for each shadow view */
uniform usampler2D u_light_masks; /* a row for each slab of space: a bit for each light in it */

const int SLAB_COUNT = 128;

vec4 light_texel(int row, int column) { return texelFetch(u_lights, ivec2(column, row), 0); }

/* Space is cut into slabs along each axis. A light can reach a point only if it touches all three
 * of the point's slabs. Returns that as bits, for the 128 lights of one mask. */
uvec4 lights_near(vec3 position, int mask)
{
    vec3 cell = (position - view.slab_origin) * view.slabs_per_metre;
    ivec3 row = ivec3(clamp(cell, 0.0, float(SLAB_COUNT - 1))) + SLAB_COUNT * ivec3(0, 1, 2);
    return texelFetch(u_light_masks, ivec2(mask, row.x), 0) &
           texelFetch(u_light_masks, ivec2(mask, row.y), 0) &
           texelFetch(u_light_masks, ivec2(mask, row.z), 0);
}

/* Clears the lowest set bit and returns its place, which is its exponent as a float. */
int take_lowest_bit(inout uint bits)
{
    uint lowest = bits & (~bits + 1u);
    bits ^= lowest;
    return int(floatBitsToUint(float(lowest)) >> 23) - 127;
}

/* The illuminance E that a light gives a surface that faces it, and the direction l towards it.
 * As in KHR_lights_punctual, at the distance d from a light of intensity I,
 *
 *     E = I / d^2  saturate(1 - (d / range)^4)  saturate(scale cos(angle from its axis) + offset)^2
 *
 * A point light is a spot whose cone is 0 cos + 1. A directional light has no range, and E = I. */
vec3 illuminance(int light, vec3 position, out vec3 l)
{
    vec4 place = light_texel(light, 0);     /* position, range */
    vec4 intensity = light_texel(light, 1); /* I, the cone's scale */
    vec4 axis = light_texel(light, 2);      /* direction, the cone's offset */
    if (place.w == 0.0) {
        l = -axis.xyz;
        return intensity.rgb;
    }
    vec3 to_light = place.xyz - position;
    float d2 = max(dot(to_light, to_light), 1e-12);
    l = to_light * inversesqrt(d2);
    return intensity.rgb / d2 * saturate(1.0 - square(d2 / square(place.w))) *
           square(saturate(intensity.w * dot(axis.xyz, -l) + axis.w));
}

#endif
#ifdef SHADOWS

uniform sampler2D u_shadow_depths;      /* the atlas, read as numbers */
uniform sampler2DShadow u_shadow_tests; /* the same, compared and then filtered */

const float BLOCKER_TAPS = 6.0, FILTER_TAPS = 10.0;
const float MAX_PENUMBRA_TEXELS = 14.0; /* shadow_views.c leaves this much around each view */

/* Taps lie along a spiral that turns by the golden angle, which spreads any number of them well. */
const mat2 GOLDEN_TURN = mat2(-0.737369, 0.675490, -0.675490, -0.737369);

/* The row of the view that holds `position`: for a point light, the face of its cube; for a
 * directional light, the smallest of its nested squares. */
int choose_shadow_view(bool is_lamp, int first, int count, vec3 position, vec3 l)
{
    if (!is_lamp) {
        int row = first;
        for (; row < first + count - 1; row++) {
            vec3 p = position - light_texel(row, 0).xyz;
            vec4 right = light_texel(row, 1), up = light_texel(row, 2);
            float used = 1.0 - (MAX_PENUMBRA_TEXELS + 2.0) / light_texel(row, 4).z;
            if (max(abs(dot(p, right.xyz)), abs(dot(p, up.xyz))) < used * right.w)
                break;
        }
        return row;
    }
    if (count == 1)
        return first;
    vec3 size = abs(l);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return first + 2 * axis + (l[axis] > 0.0 ? 1 : 0);
}

/* The share of a light that reaches a surface, by percentage-closer soft shadows (Fernando): find
 * how far away the blockers are, then filter over the penumbra that they would cast.
 *
 * In the view's own space, with z along its axis, the map holds depth = A + B g at xy, where
 *
 *     perspective:   xy = q.xy / q.z,  g = 1 / q.z          orthographic:   xy = q.xy,  g = q.z
 *
 * Over a flat receiver g is linear in xy. So each tap can be compared with the receiver's own depth
 * at that tap, and a wide filter needs no wide bias to avoid acne. In both cases the penumbra's
 * radius in xy is softness |g_blocker - g|, where softness is a bulb's radius, or the tangent of
 * the sun's. */
float shadow(Surface s, int light, vec3 l, bool is_lit)
{
    vec4 caster = light_texel(light, 3); /* softness, is it a lamp, first view, number of views */
    bool is_perspective = caster.y > 0.0;
    int row = choose_shadow_view(is_perspective, int(caster.z), int(caster.w), s.position, l);
    vec4 right = light_texel(row, 1), up = light_texel(row, 2), forward = light_texel(row, 3);
    vec3 tile = light_texel(row, 4).xyz; /* its centre and half its side, in texels */
    float xy_per_texel = right.w / tile.z, A = up.w, B = forward.w;
    mat3 axes = mat3(right.xyz, up.xyz, forward.xyz);

    /* Lift the point by about a texel, for the map's own steps and the facets of a smooth mesh. */
    vec3 q = (s.position - light_texel(row, 0).xyz) * axes;
    float texel_size = xy_per_texel * (is_perspective ? q.z : 1.0);
    q += texel_size * ((s.n_smooth + 0.75 * s.n_face) * axes - vec3(0.0, 0.0, 0.5));

    vec3 n = s.n_face * axes;
    float g = is_perspective ? 1.0 / q.z : q.z;
    vec2 xy = is_perspective ? q.xy * g : q.xy;
    float incidence = min(is_perspective ? dot(n, vec3(xy, 1.0)) : n.z, -0.1);
    vec2 slope = B * xy_per_texel * (is_perspective ? g : -1.0) * n.xy / incidence;
    float depth = A + B * g - 4e-7;
    vec2 center = tile.xy + clamp(xy / xy_per_texel, MAX_PENUMBRA_TEXELS + 1.0 - tile.z,
                                  tile.z - MAX_PENUMBRA_TEXELS - 1.0);

    /* Each pixel and each sample turns the spiral differently. */
    float noise = pixel_noise(gl_FragCoord.xy);
    float turn = 2.0 * PI * fract(noise + 0.618034 * float(view.sample_index));
    vec2 spoke = vec2(cos(turn), sin(turn));

    /* The widest penumbra is that of a blocker at depth 0. Taps crowd towards the middle, so that
     * they do not miss a thin one. Work is skipped by giving a loop no turns: software GL runs both
     * sides of an `if`, but does leave a loop early. */
    float texels_per_depth = caster.x / (abs(B) * xy_per_texel);
    float reach = clamp(texels_per_depth * depth, 1.5, MAX_PENUMBRA_TEXELS);
    float gap_sum = 0.0, blockers = 0.0;
    for (float i = 0.0; i < (is_lit ? BLOCKER_TAPS : 0.0); i++, spoke *= GOLDEN_TURN) {
        vec2 texel = floor(center + reach * i / (BLOCKER_TAPS - 1.0) * spoke);
        float gap = depth + dot(slope, texel + 0.5 - center) -
                    texelFetch(u_shadow_depths, ivec2(texel), 0).r;
        gap_sum += max(gap, 0.0);
        blockers += gap > 0.0 ? 1.0 : 0.0;
    }

    float radius = clamp(texels_per_depth * gap_sum / max(blockers, 1.0), 1.2, MAX_PENUMBRA_TEXELS);
    vec2 atlas_size = vec2(textureSize(u_shadow_depths, 0));
    float blocked = 0.0;
    for (float i = 0.0; i < (blockers > 0.0 ? FILTER_TAPS : 0.0); i++, spoke *= GOLDEN_TURN) {
        vec2 offset = radius * sqrt((i + 0.5) / FILTER_TAPS) * spoke;
        vec3 tap = vec3((center + offset) / atlas_size, depth + dot(slope, offset));
        blocked += 1.0 - textureLod(u_shadow_tests, tap, 0.0);
    }
    return 1.0 - blocked / FILTER_TAPS;
}

#endif
