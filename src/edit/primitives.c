#include "edit/primitives.h"

#include "edit/objects.h"

const char *const primitive_options[] = {
    "cube",       "sphere",   "plane", "cylinder",    "cone",       "torus",
    "capsule",    "backdrop", "empty", "point_light", "spot_light", "directional_light",
    "area_light", "camera",   NULL};

static const char *default_name(int32_t shape)
{
    static const char *const others[] = {"Empty", "Point Light", "Spot Light",
                                         "Sun",   "Area Light",  "Camera"};
    return shape < SHAPE_COUNT ? shape_name((Shape)shape) : others[shape - SHAPE_COUNT];
}

static void add_content(History *history, Entity entity, int32_t shape)
{
    if (shape < SHAPE_COUNT) {
        edit_add_component(history, entity, COMPONENT_MESH,
                           &(MeshRenderer){shape_mesh_id((Shape)shape)});
    } else if (shape == PRIMITIVE_CAMERA) {
        edit_add_component(history, entity, COMPONENT_CAMERA, NULL);
    } else if (shape != PRIMITIVE_EMPTY) {
        static const float intensities[] = {
            [LIGHT_POINT] = 10, [LIGHT_SPOT] = 40, [LIGHT_DIRECTIONAL] = 3, [LIGHT_AREA] = 10};
        Light light = light_defaults;
        light.kind = (LightKind)(shape - PRIMITIVE_POINT_LIGHT);
        light.intensity = intensities[light.kind];
        edit_add_component(history, entity, COMPONENT_LIGHT, &light);
    }
}

Entity primitive_add(History *history, int32_t shape, const char *name, Entity parent)
{
    Scene *scene = history->scene;
    Placement placement = placement_last(scene, parent);
    Pooled text = name ? pool_add_string(&scene->pool, name)
                       : name_index_distinct(&scene->names, &scene->pool, default_name(shape));
    Entity entity = objects_create(history, text, &placement);
    add_content(history, entity, shape);
    return entity;
}
