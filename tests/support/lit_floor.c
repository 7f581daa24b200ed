#include "support/lit_floor.h"

void add_floor(RenderRig *rig, float width)
{
    rig_add(rig, SHAPE_PLANE, placed(ORIGIN, VEC3(width, 1, width)),
            rig_material(rig, matte_material(ONE)), 1);
    rig_look(rig, VEC3(0, 5, 0), ORIGIN);
}

Light *add_light(RenderRig *rig, LightKind kind, float intensity, Vec3 position, Vec3 direction)
{
    Light light = light_defaults;
    light.kind = kind;
    light.intensity = intensity;
    light.radius = light.angular_radius_degrees = 0;
    array_push(&rig->frame.lights, (PlacedLight){light, position, glms_vec3_normalize(direction)});
    return &array_last(&rig->frame.lights).light;
}

float radiance_at(const RenderRig *rig, Pixels picture, Vec3 point)
{
    return linear_at(picture, rig_project(rig, point)).y;
}

Vec3 floor_point(const RenderRig *rig, int x, int y)
{
    Ray ray = camera_ray(&rig->frame.camera, VEC2(x + 0.5F, y + 0.5F),
                         VEC2(rig->size.width, rig->size.height));
    return ray_at(ray, -ray.origin.y / ray.direction.y);
}

float floor_radiance(const PlacedLight *placed_light, Vec3 point)
{
    const Light *light = &placed_light->light;
    Vec3 to_point = glms_vec3_sub(point, placed_light->position);
    float d = glms_vec3_norm(to_point);
    float L = light->intensity * (-to_point.y / d) / (GLM_PIf * d * d);
    if (light->range > 0)
        L *= MAX(1 - powf(d / light->range, 4), 0);
    if (light->kind == LIGHT_SPOT) {
        float cosine = glms_vec3_dot(to_point, placed_light->direction) / d;
        float outer = cosf(glm_rad(light->outer_cone_degrees));
        float inner = cosf(glm_rad(light->inner_cone_degrees));
        L *= glm_pow2(glm_clamp_zo((cosine - outer) / (inner - outer)));
    }
    return L;
}
