#include "formats/gltf/gltf_optics.h"

#include "formats/gltf/gltf_extras.h"

static Light read_light(Gltf *gltf, const Json *json)
{
    static const char *const kinds[] = {"point", "spot", "directional", NULL};
    Light light = light_defaults;
    light.kind = (LightKind)gltf_option(gltf, json, "type", kinds);
    gltf_floats(gltf, json, "color", light.color.raw, 3);
    light.intensity = gltf_float(gltf, json, "intensity", 1);
    light.range = gltf_float(gltf, json, "range", 0);
    if (light.kind == LIGHT_SPOT) {
        const Json *spot = gltf_member(gltf, json, "spot", JSON_OBJECT);
        light.inner_cone_degrees = glm_deg(gltf_float(gltf, spot, "innerConeAngle", 0));
        light.outer_cone_degrees = glm_deg(gltf_float(gltf, spot, "outerConeAngle", GLM_PI_4f));
    }
    gltf_read_extras(gltf, json, &light_fields, &light);
    const Json *kind = json_get(json_get(json_get(json, "extras"), "firefly"), "kind");
    light.kind = strcmp(json_string_or(kind, ""), "area") == 0 ? LIGHT_AREA : light.kind;
    fields_clamp(&light_fields, &light);
    return light;
}

static Lens read_lens(Gltf *gltf, const Json *json)
{
    static const char *const projections[] = {"perspective", "orthographic", NULL};
    Lens lens = lens_defaults;
    lens.projection = (Projection)gltf_option(gltf, json, "type", projections);
    const Json *values = gltf_member(gltf, json, projections[lens.projection], JSON_OBJECT);
    if (lens.projection == PROJECTION_PERSPECTIVE) {
        lens.fov_y_degrees = glm_deg(gltf_float(gltf, values, "yfov", glm_rad(lens.fov_y_degrees)));
        lens.aspect = gltf_float(gltf, values, "aspectRatio", 0);
    } else {
        lens.height = 2 * fabsf(gltf_float(gltf, values, "ymag", lens.height / 2));
        lens.aspect = 2 * fabsf(gltf_float(gltf, values, "xmag", 0)) / lens.height;
    }
    lens.near_clip = gltf_float(gltf, values, "znear", lens.near_clip);
    lens.far_clip = gltf_float(gltf, values, "zfar", 0);
    if (lens.far_clip <= lens.near_clip)
        lens.far_clip = gltf_endless_far_clip(lens.near_clip);
    gltf_read_extras(gltf, json, &lens_fields, &lens);
    fields_clamp(&lens_fields, &lens);
    return lens;
}

void gltf_read_optics(Gltf *gltf)
{
    Model *model = gltf->model;
    model->light_count = gltf_count(gltf, GLTF_LIGHTS);
    model->lights = ARENA_NEW(gltf->arena, Light, model->light_count);
    for (uint32_t i = 0; i < model->light_count; i++) {
        const Json *json = gltf_item(gltf, GLTF_LIGHTS, (int32_t)i);
        model->lights[i] = read_light(gltf, json);
        gltf_keep_extras(gltf, json, EXTRAS_OF_LIGHT, i);
    }

    model->lens_count = gltf_count(gltf, GLTF_CAMERAS);
    model->lenses = ARENA_NEW(gltf->arena, Lens, model->lens_count);
    for (uint32_t i = 0; i < model->lens_count; i++) {
        const Json *json = gltf_item(gltf, GLTF_CAMERAS, (int32_t)i);
        model->lenses[i] = read_lens(gltf, json);
        gltf_keep_extras(gltf, json, EXTRAS_OF_LENS, i);
    }
}
