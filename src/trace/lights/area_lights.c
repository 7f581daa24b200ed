#include "trace/lights/area_lights.h"

#include "trace/sampling.h"

AreaLight area_light_make(const PlacedLight *placed, const Accel *accel)
{
    const Light *light = &placed->light;
    Vector x = vector_of(placed->across), z = vector_of(placed->direction);
    return (AreaLight){accel_point(accel, placed->position),
                       {x, cross(z, x), z},
                       light->width,
                       light->height,
                       vector_of(light->color) *
                           (light->intensity / (light->width * light->height)),
                       light->casts_shadows};
}

/* A patch dA at the distance d, which leans by theta, covers dA cos(theta) / d^2 of the sky. */
static AreaSample toward(const AreaLight *light, Vector direction, float distance)
{
    float cosine = -dot(direction, light->axes.z);
    bool is_lit = cosine > 1e-6F && distance > 0;
    return (AreaSample){direction, distance,
                        is_lit ? square(distance) / (cosine * light->width * light->height) : 0};
}

AreaSample area_light_sample(const AreaLight *light, Vector from, float u, float v)
{
    Vector way = light->center - from + light->axes.x * ((u - 0.5F) * light->width) +
                 light->axes.y * ((v - 0.5F) * light->height);
    return toward(light, normalize_or(way, light->axes.z), length(way));
}

AreaSample area_light_along(const AreaLight *light, Vector from, Vector direction)
{
    float distance = dot(light->center - from, light->axes.z) / dot(direction, light->axes.z);
    Vector at = basis_project(&light->axes, from + direction * distance - light->center);
    bool hits = fabsf(at[X]) <= light->width / 2 && fabsf(at[Y]) <= light->height / 2;
    return hits ? toward(light, direction, distance) : (AreaSample){0};
}

static float importance(const AreaLight *light, Vector point)
{
    Vector way = point - light->center;
    float area = light->width * light->height;
    return dot(way, light->axes.z) > 0 ? brightness(light->radiance) * area / (dot(way, way) + area)
                                       : 0;
}

const AreaLight *area_lights_choose(const AreaLights *lights, Vector point, float u, float *chance)
{
    float total = 0;
    for (size_t i = 0; i < lights->count; i++)
        total += importance(&lights->items[i], point);
    u *= total;
    for (size_t i = 0; i < lights->count; i++) {
        float own = importance(&lights->items[i], point);
        if (u < own) {
            *chance = own / total;
            return &lights->items[i];
        }
        u -= own;
    }
    return NULL;
}
