#include "edit/primitives.h"

#include "edit/materials.h"
#include "edit/objects.h"

const char *const primitive_options[] = {
    "cube",       "sphere",   "plane",       "cylinder",    "cone",       "torus",
    "capsule",    "backdrop", "rounded_box", "tube",        "wedge",      "stairs",
    "outline",    "text",     "floor",       "ceiling",     "wall",       "opening",
    "door",       "window",   "empty",       "point_light", "spot_light", "directional_light",
    "area_light", "camera",   "section",     "note",        NULL};

static const char *default_name(int32_t primitive)
{
    static const char *const others[] = {"Wall",       "Opening",     "Door",       "Window",
                                         "Empty",      "Point Light", "Spot Light", "Sun",
                                         "Area Light", "Camera",      "Section",    "Note"};
    return primitive < SHAPE_COUNT ? shape_name((ShapeKind)primitive)
                                   : others[primitive - SHAPE_COUNT];
}

static void add_shape(History *history, Entity entity, ShapeKind kind)
{
    Shape shape = shape_default(kind);
    if (kind == SHAPE_TEXT)
        shape.text = pool_add_string(&history->scene->pool, "Text");
    edit_add_component(history, entity, COMPONENT_SHAPE, &shape);
}

static void add_opening(History *history, Entity entity, OpeningFill fill, MeshRenderer *renderer)
{
    Opening opening = *(const Opening *)opening_fields.defaults;
    if (fill == OPENING_WINDOW) {
        opening = (Opening){1.2F, 1.2F};
        objects_set_pose(history, entity, (Pose){VEC3(0, 0.9F, 0), QUAT_IDENTITY, VEC3(1, 1, 1)});
    }
    opening.fill = fill;
    edit_add_component(history, entity, COMPONENT_OPENING, &opening);
    if (fill == OPENING_WINDOW)
        renderer->materials =
            pool_add_ids(&history->scene->pool,
                         (IdList){(Id[]){0, materials_find_preset(history, "window_glass")}, 2});
}

/* Without its other component, it falls back to a cube. */
static void add_surface(History *history, Entity entity, int32_t primitive)
{
    MeshRenderer renderer = {
        shape_mesh_id(primitive < BUILT_IN_SHAPE_COUNT ? (ShapeKind)primitive : SHAPE_CUBE)};
    if (primitive_is_opening(primitive))
        add_opening(history, entity, (OpeningFill)(primitive - PRIMITIVE_OPENING), &renderer);
    else if (primitive == PRIMITIVE_WALL)
        edit_add_component(history, entity, COMPONENT_WALL, NULL);
    else if (primitive >= BUILT_IN_SHAPE_COUNT)
        add_shape(history, entity, (ShapeKind)primitive);
    edit_add_component(history, entity, COMPONENT_MESH, &renderer);
}

static void add_content(History *history, Entity entity, int32_t primitive)
{
    if (primitive < PRIMITIVE_EMPTY) {
        add_surface(history, entity, primitive);
    } else if (primitive >= PRIMITIVE_CAMERA) {
        static const Component kinds[] = {COMPONENT_CAMERA, COMPONENT_SECTION, COMPONENT_NOTE};
        edit_add_component(history, entity, kinds[primitive - PRIMITIVE_CAMERA], NULL);
    } else if (primitive != PRIMITIVE_EMPTY) {
        static const float intensities[] = {
            [LIGHT_POINT] = 10, [LIGHT_SPOT] = 40, [LIGHT_DIRECTIONAL] = 3, [LIGHT_AREA] = 10};
        Light light = light_defaults;
        light.kind = (LightKind)(primitive - PRIMITIVE_POINT_LIGHT);
        light.intensity = intensities[light.kind];
        edit_add_component(history, entity, COMPONENT_LIGHT, &light);
    }
}

Entity primitive_place(History *history, int32_t primitive, const char *name, Placement *placement)
{
    Scene *scene = history->scene;
    Pooled text = name ? pool_add_string(&scene->pool, name)
                       : name_index_distinct(&scene->names, &scene->pool, default_name(primitive));
    Entity entity = objects_create(history, text, placement);
    add_content(history, entity, primitive);
    return entity;
}

Entity primitive_add(History *history, int32_t primitive, const char *name, Entity parent)
{
    Placement placement = placement_last(history->scene, parent);
    return primitive_place(history, primitive, name, &placement);
}

void primitive_make_parametric(History *history, Entity entity)
{
    const World *world = &history->scene->world;
    const MeshRenderer *renderer = mesh_renderer_get(world, entity);
    if (renderer && renderer->mesh - shape_mesh_id(0) < BUILT_IN_SHAPE_COUNT &&
        !is_parametric(world, entity))
        add_shape(history, entity, (ShapeKind)(renderer->mesh - shape_mesh_id(0)));
}

bool primitive_check_wall(const Scene *scene, Entity wall, Error *error)
{
    size_t count = 0;
    for (Entity e = wall_get(&scene->world, wall) ? scene_node(scene, wall)->first_child
                                                  : NO_ENTITY;
         e; e = scene_node(scene, e)->next)
        count += opening_get(&scene->world, e) != NULL;
    return count < WALL_MAX_HOLES ||
           error_set(error, "\"%.80s\" has %d openings, which is the limit for one wall",
                     scene_name(scene, wall), WALL_MAX_HOLES);
}
