/* The share of its ambient light that a surface loses, at half the picture's resolution.
 *
 * There are two estimates: from what the picture shows nearby, and from the sky's shadow maps. Each
 * misses some of the same loss, so the larger counts. A texel takes a quarter of the taps, and
 * darken.frag.glsl averages four texels. occlusion.c fills the uniforms. */

uniform sampler2D u_image; /* the sky's shadow maps, eight to a row */

uniform vec4 u_factors[34];
#define MOST_PIXELS u_factors[0].x /* how far to look in the picture */
#define MOST_METRES u_factors[0].y
#define SKY_BELOW u_factors[0].z   /* the light of the sky's lower half, over that of its upper */
#define SHADED_CENTER u_factors[1].xyz
#define SHADED_RADIUS u_factors[1].w /* 0 without shadow maps */

out uint o_loss; /* the surface's distance as a float, with the loss in its lowest byte */

const float TAPS = 8.0;
const float ANGLE_BIAS = 0.12; /* a sine. Below it, a facet's neighbours are no crease */
const float GAIN = 1.7;

/* Of the two neighbours along an axis, the nearer is more likely on the same surface. */
vec3 slope_at(ivec2 pixel, ivec2 axis, vec3 position)
{
    vec3 after = position_at(pixel + axis) - position, before = position - position_at(pixel - axis);
    return abs(dot(after, view.forward)) < abs(dot(before, view.forward)) ? after : before;
}

/* Each tap that rises above the surface hides the sky up to its own height. What is far in front
 * hides nothing. */
float loss_to_neighbours(ivec2 pixel, vec3 position, vec3 n, float quarter, float noise)
{
    float pixel_size = pixel_size_at(position), reach = min(MOST_PIXELS, MOST_METRES / pixel_size);
    float loss = 0.0;
    for (float i = 0.0; i < TAPS; i++) {
        vec2 tap = on_disc(4.0 * i + quarter, 4.0 * TAPS, noise);
        vec3 way = position_at(pixel + ivec2(tap * (1.5 + length(tap) * reach))) - position;
        float far = length(way) + 0.01 * pixel_size;
        loss += saturate(dot(way, n) / far - ANGLE_BIAS) * saturate(2.0 - far / (reach * pixel_size));
    }
    return saturate(GAIN * loss / TAPS);
}

/* The directions are drawn by the sky's brightness, so each weighs only its cosine. The lower half
 * casts no shadows: it stands in for the light that a floor sends back. */
float loss_to_sky(vec3 position, vec3 n, vec3 across, int quarter, float noise)
{
    vec2 tile = vec2(textureSize(u_image, 0)) / vec2(8.0, 4.0);
    float texel = 2.0 / tile.x, open = 1e-6 + TAPS * SKY_BELOW * (1.0 - n.y) / 4.0, lost = 0.0;
    for (int i = 0; i < (SHADED_RADIUS > 0.0 ? int(TAPS) : 0); i++) {
        int index = 4 * i + quarter;
        vec3 l = u_factors[2 + index].xyz, right = normalize(vec3(l.y, -l.x, 0.0));
        vec2 jitter = 2.5 * on_disc(float((i + 3 * view.sample_index) & 7), TAPS, noise);
        vec3 p = (position - SHADED_CENTER) / SHADED_RADIUS +
                 texel * (1.5 * n + jitter.x * across + jitter.y * cross(n, across));
        vec3 q = 0.5 + 0.5 * p * mat3(right, cross(l, right), -l);
        float E = max(dot(n, l), 0.0);
        float blocker = texelFetch(u_image, ivec2((vec2(index & 7, index >> 3) + clamp(q.xy, 0.0, 0.999)) * tile), 0).r;
        open += E;
        lost += q.xy == clamp(q.xy, 0.0, 1.0) && blocker < min(q.z - 0.5 * texel, 1.0) ? E : 0.0;
    }
    return lost / open;
}

void main()
{
    ivec2 texel = ivec2(gl_FragCoord.xy), pixel = 2 * texel;
    vec3 position = position_at(pixel);
    float loss = 0.0;
    for (int once = depth_at(pixel) < 1.0 ? 1 : 0; once > 0; once--) { /* see lights.glsl on loops */
        vec3 across = normalize_or(slope_at(pixel, ivec2(1, 0), position), view.pixel_right);
        vec3 n = normalize_or(cross(across, slope_at(pixel, ivec2(0, 1), position)), -view.forward);
        int quarter = ((texel.x & 1) + 2 * (texel.y & 1) + view.sample_index) & 3;
        float noise = fract(0.618034 * float(view.sample_index));
        loss = max(loss_to_neighbours(pixel, position, n, float(quarter), noise),
                   loss_to_sky(position, n, across, quarter, noise + 0.25 * float(quarter)));
    }
    o_loss = floatBitsToUint(dot(position, view.forward)) & ~255u | uint(255.0 * loss + 0.5);
}
