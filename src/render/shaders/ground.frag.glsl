/* The share of its light that a point of the ground loses to the objects above it. ground.c fills
 * the uniforms. Positions are from the ground under the middle of the objects. */

uniform sampler2D u_depth; /* the objects from above on the left, and from below on the right */

uniform vec4 u_factors[18];
#define REACH u_factors[0].xyz /* of the objects: half their width, their height, half their depth */
#define SIDE u_factors[0].w    /* of this picture, in metres */
#define TEXELS u_factors[1].x
#define SKY_RAYS u_factors[1].y
#define LAMP_COUNT int(u_factors[1].z)

out vec4 o_color;

const float STEPS = 14.0, LAMP_RAYS = 12.0;

/* The objects count as solid from their lowest surface to their highest. The steps are shortest
 * near the ground, where they touch it. */
float is_blocked(vec3 from, vec3 way, float jitter)
{
    vec2 safe = way.xz + vec2(equal(way.xz, vec2(0.0))) * 1e-9;
    vec2 a = (-REACH.xz - from.xz) / safe, b = (REACH.xz - from.xz) / safe;
    float start = max(max(min(a.x, b.x), min(a.y, b.y)), 0.0);
    float end = min(min(max(a.x, b.x), max(a.y, b.y)), REACH.y / way.y);
    float blocked = 0.0, below = start * way.y;
    for (float i = jitter; i < (end > start && blocked == 0.0 ? STEPS : 0.0); i++) {
        vec3 p = from + way * mix(start, end, pow(i / STEPS, 1.5));
        vec2 uv = p.xz / (2.02 * REACH.xz);
        float top = REACH.y * (1.0 - textureLod(u_depth, vec2(0.25 + 0.5 * uv.x, 0.5 - uv.y), 0.0).r);
        float bottom = REACH.y * textureLod(u_depth, vec2(0.75 + 0.5 * uv.x, 0.5 + uv.y), 0.0).r;
        blocked = top > 0.0 && below <= top && p.y + 0.01 * REACH.y >= bottom ? 1.0 : 0.0;
        below = p.y;
    }
    return blocked;
}

void main()
{
    vec2 across = gl_FragCoord.xy / TEXELS - 0.5;
    vec3 point = SIDE * vec3(across.x, 0.0, across.y);
    float noise = pixel_noise(gl_FragCoord.xy);
    float open = 1e-20, lost = 0.0;
    for (float i = 0.0; i < SKY_RAYS; i++) {
        vec2 disc = on_disc(i, SKY_RAYS, noise);
        vec3 way = vec3(disc.x, sqrt(1.0 - dot(disc, disc)), disc.y);
        float E = PI / SKY_RAYS * luminance(sky_radiance(way, 0.3));
        open += E;
        lost += E * is_blocked(point, way, fract(noise + 0.618034 * i));
    }
    for (int lamp = 0; lamp < LAMP_COUNT; lamp++) {
        vec4 place = u_factors[2 + 2 * lamp];  /* w is 0 for a direction */
        vec3 more = u_factors[3 + 2 * lamp].xyz; /* its illuminance, its radius, and 1 if it casts */
        vec3 middle = place.xyz - place.w * point;
        vec3 side = normalize_or(cross(middle, vec3(0.0, 1.0, 0.0)), vec3(1.0, 0.0, 0.0));
        vec3 over = normalize(cross(side, middle));
        for (float i = 0.0; i < LAMP_RAYS; i++) {
            vec2 disc = more.y * on_disc(i, LAMP_RAYS, noise);
            vec3 way = normalize(middle + disc.x * side + disc.y * over);
            float E = more.x * max(way.y, 0.0) / LAMP_RAYS;
            open += E;
            lost += E * more.z * is_blocked(point, vec3(way.x, max(way.y, 1e-3), way.z), fract(noise + 0.618034 * i));
        }
    }
    o_color = vec4(lost / open * (1.0 - smoothstep(0.4, 0.5, length(across))));
}
