/* Light is scattered once on its way through the air: by molecules, which favour blue and all
 * directions nearly alike (Rayleigh), and by haze, which is grey and favours forwards (Mie). */
#include "frame/daylight.h"

#include "frame/studio.h"

enum { PANORAMA_WIDTH = 256 };

/* The optical depths of the air straight overhead, and the sun's illuminance above it. */
static const Vec3 molecules = {{0.055F, 0.1F, 0.21F}};
static const Vec3 ozone = {{0.017F, 0.02F, 0.001F}}; /* it only absorbs, and turns dusk blue */
static const float haze = 0.045F, sun_lux = 3.2F;

Vec3 daylight_sun_direction(const Environment *environment)
{
    float days_from_solstice = ((float)environment->month - 0.5F) * 30.4F + 10;
    float declination = glm_rad(-23.44F) * cosf(2 * GLM_PIf * days_from_solstice / 365);
    float from_noon = glm_rad(15) * (environment->hour - 12);
    float latitude = glm_rad(environment->latitude_degrees);
    float to_equator = cosf(declination) * cosf(from_noon), to_pole = sinf(declination);
    return VEC3(-cosf(declination) * sinf(from_noon),
                to_equator * cosf(latitude) + to_pole * sinf(latitude),
                to_equator * sinf(latitude) - to_pole * cosf(latitude));
}

/* How many times as much air lies that way as overhead: 40 at the horizon (Rozenberg). */
static float air_mass(float height)
{
    height = fmaxf(height, 0);
    return 1 / (height + 0.025F * expf(-11 * height));
}

static Vec3 transmittance(float mass)
{
    return VEC3(expf(-(molecules.x + haze) * mass), expf(-(molecules.y + haze) * mass),
                expf(-(molecules.z + haze) * mass));
}

static Vec3 sun_illuminance(Vec3 sun)
{
    return glms_vec3_scale(transmittance(air_mass(sun.y)),
                           sun_lux * glm_smoothstep(-0.005F, 0.03F, sun.y));
}

/* The phase function: of the sunlight that the air scatters, the share that turns by an angle with
 * this cosine. It is Rayleigh's for molecules and Mie's for haze, weighted by their optical depths.
 */
static Vec3 scattered_share(float cosine)
{
    const float g = 0.72F; /* Henyey and Greenstein's mean cosine */
    float rayleigh = 3 * (1 + cosine * cosine) / (16 * GLM_PIf);
    float mie = (1 - g * g) / (4 * GLM_PIf * powf(1 + g * g - 2 * g * cosine, 1.5F));
    return glms_vec3_div(glms_vec3_adds(glms_vec3_scale(molecules, rayleigh), haze * mie),
                         glms_vec3_adds(molecules, haze));
}

/* The zenith is lit high up, through little air, so it stays blue while the horizon reddens. */
static Vec3 air_radiance(Vec3 sun, Vec3 way)
{
    const float from_further_bounces = 0.17F; /* as a share too, and alike in all directions */
    const Vec3 night = {{0.002F, 0.003F, 0.006F}};
    float lowness = powf(1 - fmaxf(way.y, 0), 4);
    Vec3 light = transmittance(air_mass(sun.y) * glm_lerp(0.03F, 0.33F, lowness));
    for (int i = 0; i < 3; i++)
        light.raw[i] *= expf(-ozone.raw[i] * air_mass(sun.y) * glm_lerp(1, 0.5F, lowness));
    light = glms_vec3_mul(
        light, glms_vec3_adds(scattered_share(glms_vec3_dot(sun, way)), from_further_bounces));
    light = glms_vec3_mul(light, glms_vec3_sub(VEC3(1, 1, 1), transmittance(air_mass(way.y))));
    return vec3_along(night, light, sun_lux * glm_smoothstep(-0.17F, 0.12F, sun.y));
}

Pixels daylight_panorama(const Environment *environment)
{
    enum { WIDTH = PANORAMA_WIDTH, HEIGHT = WIDTH / 2 };
    const float ground_albedo = 0.25F;
    Vec3 sun = daylight_sun_direction(environment);
    Vec3 ground = vec3_along(air_radiance(sun, VEC3(0, 0.3F, -0.954F)), sun_illuminance(sun),
                             fmaxf(sun.y, 0) / GLM_PIf);
    ground = glms_vec3_scale(ground, ground_albedo);

    Vec3 *texels = NEW(Vec3, (size_t)WIDTH * HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            Vec3 way = sky_direction_from_uv(VEC2((x + 0.5F) / WIDTH, (y + 0.5F) / HEIGHT));
            texels[y * WIDTH + x] =
                glms_vec3_lerp(ground, air_radiance(sun, way), glm_smoothstep(-0.08F, 0, way.y));
        }
    }
    return (Pixels){texels, PIXELS_RGB_F32, WIDTH, HEIGHT};
}

void daylight_place_sun(Frame *frame)
{
    if (frame->lights.count && array_last(&frame->lights).is_daylight)
        frame->lights.count--;
    const Environment *environment = &frame->environment;
    if (environment->sky != SKY_DAYLIGHT)
        return;
    Vec3 sun = daylight_sun_direction(environment), lux = sun_illuminance(sun);
    if (!(lux.x * environment->strength > 0))
        return;
    PlacedLight placed = {light_defaults, .is_daylight = true};
    placed.light.kind = LIGHT_DIRECTIONAL;
    placed.light.color = glms_vec3_divs(lux, lux.x);
    placed.light.intensity = lux.x * environment->strength;
    placed.light.angular_radius_degrees = 0.4F;
    placed.light.casts_shadows = !frame->is_on_paper;
    placed.direction =
        glms_vec3_negate(mat4_point(glms_mat4_transpose(sky_from_world(environment)), sun));
    placed.across = vec3_perpendicular(placed.direction);
    array_push(&frame->lights, placed);
}
