#include "frame/studio.h"

#include <cglm/struct/affine.h>

/* A glowing rectangle on the plane that touches the unit sphere at `center`. */
typedef struct {
    Vec3 center, right; /* unit, at a right angle */
    Vec2 half_size;
    Vec3 radiance;
} Softbox;

/* Scenes are first seen from +Z, a little to the right. The key light stands to the left of that
 * view, so that the three faces of a cube differ in brightness. */
static const Softbox softboxes[] = {
    /* key: 30 degrees left of +Z and 38 up, slightly warm */
    {{{-0.394F, 0.616F, 0.682F}}, {{0.866F, 0, 0.5F}}, {{0.34F, 0.26F}}, {{6.6F, 6.4F, 6.1F}}},
    /* fill: a tall strip 80 degrees to the right and 12 up, slightly cool */
    {{{0.963F, 0.208F, 0.170F}}, {{0.174F, 0, -0.985F}}, {{0.15F, 0.45F}}, {{2, 2.1F, 2.25F}}},
    /* rim: across from the key and 30 up, where table tops do not mirror it into that view */
    {{{0.366F, 0.5F, -0.785F}}, {{-0.906F, 0, -0.423F}}, {{0.33F, 0.17F}}, {{4.2F, 4.25F, 4.4F}}},
    /* overhead */
    {{{0, 1, 0}}, {{1, 0, 0}}, {{0.3F, 0.3F}}, {{1.5F, 1.5F, 1.5F}}},
};

/* How much of the softbox's radiance arrives from `direction`: its edges are soft and its middle
 * is a little brighter, as behind real diffusing cloth. */
static float softbox_weight(const Softbox *box, Vec3 direction)
{
    float depth = glms_vec3_dot(direction, box->center);
    if (depth < 0.5F)
        return 0;
    Vec3 up = glms_vec3_cross(box->center, box->right);
    float x = fabsf(glms_vec3_dot(direction, box->right)) / (depth * box->half_size.x);
    float y = fabsf(glms_vec3_dot(direction, up)) / (depth * box->half_size.y);
    float inside = (1 - glm_smoothstep(0.8F, 1.2F, x)) * (1 - glm_smoothstep(0.8F, 1.2F, y));
    return inside * (1.1F - 0.15F * MIN(x * x + y * y, 2));
}

/* A darker floor gives metal a horizon to reflect. */
static float dome_radiance(float height)
{
    float ground = glm_lerp(0.16F, 0.22F, glm_smoothstep(-1, -0.1F, height));
    float wall = glm_lerp(0.4F, 0.24F, glm_smoothstep(0.05F, 0.9F, height));
    return glm_lerp(ground, wall, glm_smoothstep(-0.12F, 0.06F, height));
}

Vec3 studio_radiance(Vec3 direction)
{
    float dome = dome_radiance(direction.y);
    Vec3 radiance = VEC3(dome, dome, dome);
    for (size_t i = 0; i < COUNT_OF(softboxes); i++) {
        float weight = softbox_weight(&softboxes[i], direction);
        radiance = vec3_along(radiance, softboxes[i].radiance, weight);
    }
    return radiance;
}

Vec2 sky_uv_from_direction(Vec3 direction)
{
    return VEC2(0.5F + atan2f(direction.z, direction.x) / (2 * GLM_PIf),
                acosf(CLAMP(direction.y, -1, 1)) / GLM_PIf);
}

Vec3 sky_direction_from_uv(Vec2 uv)
{
    float longitude = (uv.x - 0.5F) * 2 * GLM_PIf;
    float from_zenith = uv.y * GLM_PIf;
    float radius = sinf(from_zenith);
    return VEC3(radius * cosf(longitude), cosf(from_zenith), radius * sinf(longitude));
}

Mat4 sky_from_world(const Environment *environment)
{
    return glms_rotate_make(-glm_rad(environment->rotation_degrees), vec3_axis(1));
}
