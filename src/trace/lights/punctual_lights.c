#include "trace/lights/punctual_lights.h"

#include "trace/sampling.h"

enum { MAX_CANDIDATES = 16 };

/* The fades are those that KHR_lights_punctual recommends. */
PunctualLight punctual_light_make(const PlacedLight *placed, const Accel *accel)
{
    const Light *light = &placed->light;
    PunctualLight punctual = {
        .position = accel_point(accel, placed->position),
        .direction = vector_of(placed->direction),
        .intensity = vector_of(light->color) * light->intensity,
        .radius = light->radius,
        .inverse_range_squared = light->range > 0 ? 1 / square(light->range) : 0,
        .cone_offset = 1,
        .is_sun = light->kind == LIGHT_DIRECTIONAL,
        .casts_shadows = light->casts_shadows,
    };
    if (punctual.is_sun)
        punctual.radius = sinf(glm_rad(light->angular_radius_degrees));
    if (light->kind == LIGHT_SPOT) {
        float outer = cosf(glm_rad(light->outer_cone_degrees));
        float inner = cosf(glm_rad(light->inner_cone_degrees));
        punctual.cone_scale = 1 / MAX(inner - outer, 0.001F);
        punctual.cone_offset = -outer * punctual.cone_scale;
    }
    return punctual;
}

/* A cone too narrow for floats to tell its directions apart counts as a point. */
ALWAYS_INLINE float versine_of(float sine_squared)
{
    return sine_squared > 1e-9F ? sine_squared / (1 + sqrtf(1 - sine_squared)) : 0;
}

PunctualSample punctual_light_sample(const PunctualLight *punctual, Vector point)
{
    if (punctual->is_sun)
        return (PunctualSample){-punctual->direction, versine_of(square(punctual->radius)),
                                INFINITY, punctual->intensity, punctual->casts_shadows};

    Vector offset = punctual->position - point;
    float distance_squared = MAX(dot(offset, offset), 1e-20F);
    float distance = sqrtf(distance_squared);
    Vector axis = offset / distance;
    float in_range = MAX(1 - square(distance_squared * punctual->inverse_range_squared), 0);
    float in_cone = punctual->cone_offset - dot(axis, punctual->direction) * punctual->cone_scale;
    in_cone = CLAMP(in_cone, 0, 1);

    /* Inside the bulb, it fills half of the sky and gets no brighter. */
    float outside_squared = MAX(distance_squared, square(punctual->radius));
    return (PunctualSample){axis, versine_of(square(punctual->radius) / outside_squared),
                            MAX(distance - punctual->radius, 0),
                            punctual->intensity * (in_range * square(in_cone) / outside_squared),
                            punctual->casts_shadows};
}

/* The floor keeps a chance for highlights, which are strong at grazing angles. */
ALWAYS_INLINE float importance(const PunctualSample *view, Vector normal)
{
    float cosine = dot(view->axis, normal);
    bool is_hidden = cosine < 0 && square(cosine) > 2 * view->versine;
    return is_hidden ? 0 : brightness(view->irradiance) * MAX(cosine, 0.25F);
}

bool punctual_lights_choose(const PunctualLights *punctual_lights, Vector point, Vector normal,
                            float u, float v, PunctualSample *view)
{
    /* Of many lamps, only every nth is considered, from a start that `v` picks. */
    size_t stride = (punctual_lights->count + MAX_CANDIDATES - 1) / MAX_CANDIDATES;
    PunctualSample views[MAX_CANDIDATES];
    float weights[MAX_CANDIDATES];
    size_t count = 0;
    float total = 0;
    for (size_t i = (size_t)(v * (float)stride); i < punctual_lights->count; i += stride) {
        views[count] = punctual_light_sample(&punctual_lights->items[i], point);
        weights[count] = importance(&views[count], normal);
        if (weights[count] > 0)
            total += weights[count++];
    }
    if (!count)
        return false;

    size_t chosen = 0;
    for (float rest = u * total; chosen + 1 < count && rest >= weights[chosen]; chosen++)
        rest -= weights[chosen];
    *view = views[chosen];
    view->irradiance *= (float)stride * total / weights[chosen];
    return true;
}
