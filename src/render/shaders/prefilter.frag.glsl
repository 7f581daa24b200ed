/* Blurs the panorama into one face of one level of the sky's cube.
 *
 * This is the first half of Karis's split sum. Taking n = v = the texel's direction,
 *
 *     texel = sum(L(l) NoL) / sum(NoL),    l = reflect(-v, h),  h drawn from D(NoH) NoH
 *
 * Few samples would miss a small bright sun, so each reads the mip level whose texels are as large
 * as the share of the sphere that the sample stands for, 1 / (count pdf(l)), where
 * pdf(l) = D / 4 (filtered importance sampling, after Krivanek and Colbert). Neighbouring samples
 * are made to overlap, or the sun would leave blotches. */

uniform vec4 u_factors[2];
#define FACE int(u_factors[0].x)
#define LEVEL u_factors[0].y
#define FACE_SIZE u_factors[0].z
#define SAMPLE_COUNT u_factors[0].w
#define STORAGE_SCALE u_factors[1].x

out vec4 o_color;

/* The direction of the point (s, t) on a cube map's face, from the table in OpenGL's specification. */
vec3 cube_direction(int face, vec2 p)
{
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    if (face < 2)
        return vec3(side, -p.y, -side * p.x);
    return face < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

void main()
{
    vec3 n = normalize(cube_direction(FACE, 2.0 * gl_FragCoord.xy / FACE_SIZE - 1.0));
    vec3 t = normalize(cross(n, abs(n.y) < 0.9999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 b = cross(n, t);
    float alpha = max(pow(LEVEL / LAST_SKY_LEVEL, 2.0 * SKY_LEVEL_POWER), 1e-3);
    float texel_angle = 2.0 * PI / float(textureSize(u_panorama, 0).x);

    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < SAMPLE_COUNT; i++) {
        /* A golden spiral, spaced by inverting the distribution of NoH. One sample is just n. */
        float u = SAMPLE_COUNT > 1.0 ? (i + 0.5) / SAMPLE_COUNT : 0.0;
        float turn = 2.0 * PI * fract(0.618034 * i);
        float NoH = min(sqrt((1.0 - u) / (1.0 - u + alpha * alpha * u)), 1.0);
        vec3 h = NoH * n + sqrt(1.0 - NoH * NoH) * (cos(turn) * t + sin(turn) * b);
        vec3 l = 2.0 * NoH * h - n;
        float NoL = dot(n, l);
        if (NoL > 0.0) {
            float sample_angle = sqrt(4.0 / (SAMPLE_COUNT * D_ggx(NoH, alpha)));
            float angle = max(min(SAMPLE_COUNT, 1.8) * sample_angle, 1.5 / max(FACE_SIZE, 64.0));
            sum += NoL * vec4(read_panorama(l, log2(angle / texel_angle)), 1.0);
        }
    }
    o_color = vec4(STORAGE_SCALE * sum.rgb / sum.a, 1.0);
}
