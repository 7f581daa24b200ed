#include "workspace/export/presentation.h"

#include "base/json/field_json.h"
#include "base/text/path.h"
#include "edit/build/rooms.h"
#include "formats/image/resize.h"
#include "frame/light_file.h"
#include "math/srgb.h"
#include "scene/animation/timeline.h"
#include "scene/drafting/dimensions.h"
#include "scene/drafting/section.h"
#include "scene/meshes/wall_plan.h"
#include "scene/model/model_extract.h"

typedef struct {
    Scene *scene;
    const PresentationDesc *desc;
    Arena *arena;
    IdMap node_by_entity;
    IdMap is_followed;    /* by a dimension */
    IdMap number_by_room; /* 1 + an index into `rooms` */
    ARRAY(Box) rooms;
} Presenter;

static void write_vec3(JsonWriter *json, const char *key, Vec3 v)
{
    json_write_floats(json_key(json, key), v.raw, 3);
}

static void write_box(JsonWriter *json, Box box)
{
    json_write_floats(json, (const float *)&box, 6);
}

/* Returns `extras` with the object in `own` as one more member. It empties `own`. */
static const char *add_to_extras(Arena *arena, const char *extras, Buffer *own)
{
    bool has_members = extras && extras[0] == '{' && extras[1] != '}';
    if (own->size > strlen("{}"))
        extras =
            arena_format(arena, "%.*s%s\"firefly\":%s}", has_members ? (int)strlen(extras) - 1 : 1,
                         has_members ? extras : "{", has_members ? "," : "", buffer_string(own));
    buffer_free(own);
    return extras;
}

/* 1 + its index, or 0 if the object is no room. */
static uint32_t number_of_room(Presenter *presenter, Entity entity)
{
    const Scene *scene = presenter->scene;
    if (!id_map_get(&presenter->number_by_room, entity) && scene_is_present(scene, entity) &&
        is_room(scene, entity)) {
        OrientedBox inside = room_inside(scene, entity);
        array_push(&presenter->rooms, box_transform(inside.box, inside.world_from_box));
        id_map_put(&presenter->number_by_room, entity, (uint32_t)presenter->rooms.count);
    }
    return id_map_get(&presenter->number_by_room, entity);
}

/* A wall or a ceiling is not drawn for an eye that is outside its room, and behind it. */
static void write_fading(Presenter *presenter, JsonWriter *json, Entity entity)
{
    const Scene *scene = presenter->scene;
    const Shape *shape = shape_get(&scene->world, entity);
    bool is_wall = wall_get(&scene->world, entity);
    uint32_t number = is_wall || (shape && shape->kind == SHAPE_CEILING)
                          ? number_of_room(presenter, scene_node(scene, entity)->parent)
                          : 0;
    if (!number)
        return;
    Box room = presenter->rooms.items[number - 1];
    Mat4 m = world_matrix(scene, entity);
    Vec3 point = is_wall ? mat4_translation(m) : room.max;
    Vec3 normal = is_wall ? vec3_normalize_or(mat4_column(m, 2), vec3_axis(2)) : vec3_axis(1);
    float side = glms_vec3_dot(glms_vec3_sub(box_center(room), point), normal);
    json_begin_object(json_key(json, "fades"));
    json_write_integer(json_key(json, "room"), number - 1);
    write_vec3(json, "point", point);
    write_vec3(json, "inwards", glms_vec3_scale(normal, copysignf(1, side)));
    json_end_object(json);
}

static void write_dimension(const Presenter *presenter, JsonWriter *json, Entity entity)
{
    Measurement m;
    Entity objects[3];
    if (!dimension_measure(presenter->scene, entity, &m))
        return;
    dimension_objects(presenter->scene, entity, objects);
    json_begin_object(json_key(json, "dimension"));
    write_vec3(json, "from", m.from);
    write_vec3(json, "to", m.to);
    json_write_integer(json_key(json, "kind"), m.kind);
    write_vec3(json, "corner", m.corner);
    write_vec3(json, "along", m.along);
    write_vec3(json, "offset", m.offset);
    json_begin_array(json_key(json, "follows"));
    for (int i = 0; i < 3; i++)
        json_write_integer(json, id_map_get(&presenter->node_by_entity, objects[i]));
    json_end_array(json);
    json_end_object(json);
}

static void write_section(const Scene *scene, JsonWriter *json, Entity camera)
{
    Cutaway cutaway = section_find(scene, camera, NODE_UNRENDERED);
    if (floats_are_zero(cutaway.plane.raw, 3))
        return;
    json_begin_object(json_key(json, "section"));
    json_write_floats(json_key(json, "plane"), cutaway.plane.raw, 4);
    json_write_bool(json_key(json, "fill"), cutaway.fills);
    json_write_bool(json_key(json, "paper"), cutaway.is_on_paper);
    json_end_object(json);
}

static void write_if(JsonWriter *json, const char *key, bool is_so)
{
    if (is_so)
        json_write_bool(json_key(json, key), true);
}

static void present_object(Presenter *presenter, Entity entity, uint32_t number, ModelNode *node)
{
    const Scene *scene = presenter->scene;
    const World *world = &scene->world;
    const Note *note = world_get(world, entity, COMPONENT_NOTE);
    uint32_t flags = node->mesh == MODEL_NONE ? 0 : scene_node(scene, entity)->flags;
    Buffer own = {0};
    JsonWriter *json = &(JsonWriter){&own};
    json_begin_object(json);
    write_if(json, "off_camera", flags & NODE_OFF_CAMERA);
    write_if(json, "shadowless", flags & NODE_SHADOWLESS);
    write_if(json, "camera_only", flags & NODE_CAMERA_ONLY);
    write_if(json, "passable", opening_get(world, entity));
    write_if(json, "start", world_id(world, entity) == presenter->desc->view.object);
    if (id_map_get(&presenter->is_followed, entity))
        json_write_integer(json_key(json, "mark"), number);
    if (note)
        json_write_string(json_key(json, "note"), pool_string(&scene->pool, note->text));
    if (world_has(world, entity, COMPONENT_DIMENSION))
        write_dimension(presenter, json, entity);
    if (node->lens != MODEL_NONE)
        write_section(scene, json, entity);
    write_fading(presenter, json, entity);
    json_end_object(json);
    node->extras = add_to_extras(presenter->arena, node->extras, &own);
}

/* In the order of the nodes, so that the same scene gives the same file. */
static void present_objects(Presenter *presenter, Model *model)
{
    Entity objects[3];
    for (Query q = world_query(&presenter->scene->world, COMPONENT_DIMENSION); query_next(&q);) {
        dimension_objects(presenter->scene, q.entity, objects);
        for (int i = 0; i < 3; i++)
            id_map_put(&presenter->is_followed, objects[i], 1);
    }
    const IdMap *nodes = &presenter->node_by_entity;
    Entity *entities = NEW(Entity, model->node_count);
    for (size_t i = 0; i < nodes->capacity; i++)
        if (nodes->slots[i].value)
            entities[nodes->slots[i].value - 1] = (Entity)nodes->slots[i].key;
    for (uint32_t i = 0; i < model->node_count; i++)
        present_object(presenter, entities[i], i + 1, &model->nodes[i]);
    memory_free(entities);
}

/* As floats, in a copy. One that only lights the scene needs few pixels. */
static Pixels find_sky(const Presenter *presenter, const Environment *environment)
{
    const Scene *scene = presenter->scene;
    Pixels sky = library_image(&scene->library, scene->frame.sky_image)->pixels;
    if (environment->sky != SKY_IMAGE || !sky.data)
        return (Pixels){0};
    uint32_t side = environment->background == BACKGROUND_SKY ? 2048 : 512;
    side = presenter->desc->most_sky_side ? MIN(side, presenter->desc->most_sky_side) : side;
    sky.data = memory_copy(sky.data, (size_t)sky.width * sky.height * pixel_size(sky.format));
    pixels_shrink(&sky, side, (ResizeRule){.is_srgb = true});
    if (sky.format == PIXELS_RGB_F32)
        return sky;
    float *light = NEW(float, (size_t)3 * sky.width * sky.height);
    const uint8_t *rgba = sky.data;
    for (size_t i = 0; i < (size_t)sky.width * sky.height; i++)
        for (size_t channel = 0; channel < 3; channel++)
            light[3 * i + channel] = linear_from_srgb((float)rgba[4 * i + channel] / 255);
    memory_free(sky.data);
    return (Pixels){light, PIXELS_RGB_F32, sky.width, sky.height};
}

static Bytes pack_light(const Presenter *presenter, const Environment *environment)
{
    Pixels sky = find_sky(presenter, environment);
    const Bake *bake = environment->quality == QUALITY_BAKED ? presenter->scene->frame.bake : NULL;
    Buffer file = {0};
    if (sky.data || bake)
        light_file_write(sky, bake, &file);
    Bytes kept = {file.size ? arena_copy(presenter->arena, file.data, file.size) : NULL, file.size};
    buffer_free(&file);
    memory_free(sky.data);
    return kept;
}

static void write_start(JsonWriter *json, const Camera *camera)
{
    json_begin_object(json_key(json, "start"));
    json_write_floats(json_key(json, "matrix"), (const float *)&camera->world_from_view, 16);
    fields_write(&lens_fields, fields_all(&lens_fields), &camera->lens, NULL, NULL,
                 json_key(json, "lens"));
    json_end_object(json);
}

static void present_scene(Presenter *presenter, Model *model)
{
    static const char *const navigations[] = {"auto", "orbit", "walk"};
    const Scene *scene = presenter->scene;
    const PresentationDesc *desc = presenter->desc;
    const Environment *environment =
        world_get(&scene->world, scene_settings(scene), COMPONENT_ENVIRONMENT);
    const RenderSettings *render =
        world_get(&scene->world, scene_settings(scene), COMPONENT_RENDER);
    /* A narrow screen must still show all of a plan, with the dimensions beside it. */
    Box subject = measure_subject(scene, &scene->frame);
    float width = box_is_empty(subject) ? 0 : 1.5F * box_longest_side(subject);
    float widest = MAX((float)render->width / (float)render->height, 1);
    for (uint32_t i = 0; i < model->lens_count; i++)
        if (model->lenses[i].projection == PROJECTION_ORTHOGRAPHIC && model->lenses[i].aspect == 0)
            model->lenses[i].aspect = CLAMP(width / model->lenses[i].height, 1, widest);

    Buffer own = {0};
    JsonWriter *json = &(JsonWriter){&own};
    json_begin_object(json);
    if (!desc->view.is_loose)
        fields_write(&environment_fields, fields_all(&environment_fields), environment, NULL, NULL,
                     json_key(json, "environment"));
    model->page.light = pack_light(presenter, environment);
    if (model->page.light.size)
        json_write_string(json_key(json, "light"),
                          arena_format(presenter->arena, "%.*s.page.light",
                                       BYTES_ARGUMENTS(path_stem(desc->file))));
    write_if(json, "transparent", render->transparent_background);
    json_write_string(json_key(json, "unit"), length_unit_options[scene_unit(scene)]);
    json_write_string(json_key(json, "navigation"), navigations[desc->navigation]);
    if (!desc->view.is_framed &&
        !id_map_get(&presenter->node_by_entity, world_find(&scene->world, desc->view.object)))
        write_start(json, &desc->view.camera);
    if (!box_is_empty(subject) && model->node_count >= scene->hierarchy.present_count)
        write_box(json_key(json, "subject"), subject);
    write_section(scene, json, NO_ENTITY);
    json_begin_array(json_key(json, "rooms"));
    for (size_t i = 0; i < presenter->rooms.count; i++)
        write_box(json, presenter->rooms.items[i]);
    json_end_array(json);
    json_end_object(json);
    model->metadata.extras[EXTRAS_OF_ROOT] =
        add_to_extras(presenter->arena, model->metadata.extras[EXTRAS_OF_ROOT], &own);
}

Model presentation_extract(Scene *scene, const EntityArray *roots, const PresentationDesc *desc,
                           Arena *arena, Warnings *warnings)
{
    Presenter presenter = {scene, desc, arena};
    Playhead playhead = scene->playhead;
    Model model = model_extract_for_page(scene, roots, arena, warnings, &presenter.node_by_entity);

    /* The model's nodes are at rest, and so must all that is measured against them be. */
    playhead_set_mode(scene, PLAY_NOTHING, NULL);
    scene_update(scene);
    present_objects(&presenter, &model);
    present_scene(&presenter, &model);
    if (presenter.rooms.count && scene->frame.environment.quality == QUALITY_REFINED)
        warnings_add(warnings,
                     "rooms look flat from inside; View › Light › Baked Light mends that");
    playhead_set_mode(scene, playhead.mode, NULL);
    scene->playhead = playhead;
    scene_update(scene);

    id_map_free(&presenter.node_by_entity);
    id_map_free(&presenter.is_followed);
    id_map_free(&presenter.number_by_room);
    array_free(&presenter.rooms);
    return model;
}
