/* The sky, as a panorama and as a cube whose mip levels are blurred for rising roughness. */

uniform sampler2D u_panorama;
uniform samplerCube u_sky;

/* Level i of the cube is for a roughness of (i / 5)^1.4, which spends more levels on gloss. */
const float LAST_SKY_LEVEL = 5.0, SKY_LEVEL_POWER = 1.4;

/* frame/studio.h gives the layout. */
vec3 read_panorama(vec3 d, float level)
{
    float longitude = atan(d.z, d.x == 0.0 ? 1e-9 : d.x);
    vec2 uv = vec2(0.5 + longitude / (2.0 * PI), atan(length(d.xz), d.y) / PI);
    return textureLod(u_panorama, uv, level).rgb;
}

float sky_level(float roughness) { return LAST_SKY_LEVEL * pow(roughness, 1.0 / SKY_LEVEL_POWER); }

/* The sky's mean radiance over the lobe of that roughness around `direction`. At roughness 1 the
 * lobe is a cosine, so the result is also irradiance / pi for a surface that faces that way. */
vec3 sky_radiance(vec3 direction, float roughness)
{
    vec3 stored = textureLod(u_sky, mat3(view.sky_from_world) * direction, sky_level(roughness)).rgb;
    return stored * view.radiance_range * view.sky_strength;
}

const float BLURRED_SKY_ROUGHNESS = 0.45;
