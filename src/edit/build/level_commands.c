/* Commands for a game's level: scattering, randomising, and custom properties. */
#include "base/json/field_json.h"
#include "edit/arrange/motion.h"
#include "edit/build/scatter.h"
#include "edit/command/arguments.h"
#include "edit/command/field_access.h"
#include "edit/objects.h"
#include "scene/meshes/wall_plan.h"
#include "scene/selection.h"

static Entity widest_of(const Scene *scene, const EntityArray *entities)
{
    Entity widest = NO_ENTITY;
    float most = 0;
    for (size_t i = 0; i < entities->count; i++) {
        Box box = measure_rough_bounds(scene, entities->items[i]);
        float area = box_is_empty(box) ? 0 : box_size(box).x * box_size(box).z;
        widest = area > most ? entities->items[i] : widest;
        most = MAX(most, area);
    }
    return widest;
}

/* The radius and height of the cylinder that it sweeps when it is turned about its origin. */
static Vec2 turning_room(const Scene *scene, Entity entity)
{
    Box box = measure_rough_bounds(scene, entity);
    Vec3 origin = mat4_translation(world_matrix(scene, entity));
    Vec3 reach = glms_vec3_maxv(glms_vec3_sub(box.max, origin), glms_vec3_sub(origin, box.min));
    return box_is_empty(box) || !(glms_vec3_max(reach) < 1e6F)
               ? VEC2(0, 0)
               : VEC2(hypotf(reach.x, reach.z), box_size(box).y);
}

static void add_stamp(Call *call, Scatter *scatter, Stamp stamp, Entity source)
{
    if (argument_bool(call, "apart", false))
        stamp.keep_out = turning_room(call->scene, source);
    array_push(&scatter->stamps, stamp);
}

static bool find_stamps(Call *call, Scatter *scatter, Entity *surface)
{
    const Scene *scene = call->scene;
    EntityArray targets = {0};
    Id prefab = 0;
    if (!argument_object(call, "over", surface) ||
        !argument_asset(call, "prefab", REFERS_TO_PREFAB, &prefab) ||
        (!(prefab && *surface) && !argument_ordered_targets(call, &targets)))
        return false;
    *surface = *surface ? *surface : widest_of(scene, &targets);
    if (prefab)
        add_stamp(call, scatter, stamp_of_prefab(scene, prefab), world_find(&scene->world, prefab));
    for (size_t i = 0; !prefab && i < targets.count; i++)
        if (targets.items[i] != *surface && !is_prefab_root(&scene->world, targets.items[i]))
            add_stamp(call, scatter, stamp_of_object(scene, targets.items[i]), targets.items[i]);
    return (*surface && scatter->stamps.count) ||
           error_set(call->error, "select what is to be scattered, and the ground too");
}

static bool scatter_as_asked(Call *call, Scatter *scatter)
{
    Entity surface = NO_ENTITY;
    size_t count = (size_t)argument_integer(call, "count", 50);
    if (!fields_read(&scatter_style_fields, call->arguments, NULL, &scatter->style,
                     &(FieldsRead){0}, call->error) ||
        !find_stamps(call, scatter, &surface))
        return false;
    scatter->random.state = id_scramble((uint64_t)scatter->style.seed);
    Surroundings obstacles = {0};
    if (argument_bool(call, "apart", false)) {
        /* A room's walls are in the way, and any other ground is not. */
        EntityArray ground = {&surface, !is_room(call->scene, surface)};
        obstacles = surroundings_gather(call->scene, &ground);
        scatter->obstacles = &obstacles;
    }
    bool has_surface = scatter_over(scatter, call->scene, surface, count);
    scatter->obstacles = NULL;
    surroundings_free(&obstacles);
    if (!has_surface)
        return error_set(call->error, "\"%.80s\" has no surface that looks up",
                         scene_name(call->scene, surface));
    if (!scatter->stances.count)
        return error_set(call->error, "there is no room for a copy on \"%.80s\"",
                         scene_name(call->scene, surface));
    if (scatter->stances.count < count)
        call_warn(call, "There is room for only %zu of %zu.", scatter->stances.count, count);
    if (!scatter_place(scatter, call->history, call->error))
        return false;
    selection_replace(call->scene, &scatter->group, 1);
    json_write_id(call->result, world_id(&call->scene->world, scatter->group));
    return true;
}

static bool run_scatter(Call *call)
{
    Scatter scatter = {*(const ScatterStyle *)scatter_style_fields.defaults};
    bool ok = scatter_as_asked(call, &scatter);
    scatter_free(&scatter);
    return ok;
}

static bool run_randomise(Call *call)
{
    EntityArray targets;
    if (!argument_ordered_targets(call, &targets) ||
        !motion_check(call->scene, &targets, call->error))
        return false;
    IdGenerator random = {id_scramble((uint64_t)argument_integer(call, "seed", 1))};
    for (size_t i = 0; i < targets.count; i++) {
        float draws[4];
        for (int k = 0; k < 4; k++)
            draws[k] = 2 * scatter_random(&random) - 1;
        Motion motion = MOTION_NONE;
        Box box = measure_rough_bounds(call->scene, targets.items[i]);
        motion.pivot = mat4_translation(world_matrix(call->scene, targets.items[i]));
        motion.pivot.y = box_is_empty(box) ? motion.pivot.y : box.min.y;
        motion.turn_axis = vec3_axis(1);
        motion.turn_degrees = draws[0] * argument_number(call, "turn", 180);
        motion.scale = glms_vec3_broadcast(1 + draws[1] * argument_number(call, "scale", 0.2F));
        motion.translation =
            glms_vec3_scale(VEC3(draws[2], 0, draws[3]), argument_number(call, "move", 0));
        motion_apply(call->history, &motion, targets.items[i],
                     scene_shown_pose(call->scene, targets.items[i]));
    }
    return true;
}

/* The object's properties, with `name` called `new_name` and set to `value`. The others keep their
 * order. A NULL `value` keeps the one that it has, and null removes it. */
static bool set_property(Call *call, Entity entity, const char *name, const char *new_name,
                         const Json *value)
{
    const Properties *properties = world_get(&call->scene->world, entity, COMPONENT_PROPERTIES);
    const Json *old =
        properties ? pool_json(&call->scene->pool, properties->json, call->arena) : NULL;
    size_t count = json_is(old, JSON_OBJECT) ? old->count : 0;
    if (strcmp(name, new_name) != 0 && json_get(old, new_name))
        return error_set(call->error, "there is a property called \"%.80s\" already", new_name);
    value = value ? value : json_get(old, name);
    Buffer text = {0};
    JsonWriter writer = {&text};
    json_begin_object(&writer);
    for (size_t i = 0; i < count + !json_get(old, name); i++) {
        if (i < count && strcmp(old->items[i].key, name) != 0)
            json_write_value(json_key(&writer, old->items[i].key), &old->items[i]);
        else if (value && !json_is(value, JSON_NULL))
            json_write_value(json_key(&writer, new_name), value);
    }
    json_end_object(&writer);
    const Json *whole =
        json_parse((Bytes){arena_copy(call->arena, text.data, text.size), text.size}, call->arena,
                   call->error);
    buffer_free(&text);
    return whole && field_path_set(call->history, entity, &(FieldPath){COMPONENT_PROPERTIES}, whole,
                                   call->error);
}

/* What was typed is JSON if it can be, and otherwise text. */
static bool argument_typed_value(Call *call, const Json **value)
{
    const Json *typed = json_get(call->arguments, "typed");
    *value = json_get(call->arguments, "value");
    if (!typed)
        return true;
    Bytes text = bytes_trim(bytes_of(json_string_or(typed, "")));
    *value = json_parse(text, call->arena, call->error);
    if (!*value && text.size && strchr("{[", text.data[0]))
        return false;
    *value = *value ? *value : typed;
    return true;
}

static bool run_property(Call *call)
{
    EntityArray targets;
    const Json *value;
    const char *name = argument_text(call, "name", "");
    if (!argument_targets(call, &targets) || !argument_typed_value(call, &value))
        return false;
    for (size_t i = 0; i < targets.count; i++)
        if (!set_property(call, targets.items[i], name, argument_text(call, "rename", name), value))
            return false;
    return true;
}

static const Command commands[] = {
    {"scatter", COMMAND_EDIT, run_scatter, COMMAND_PUBLIC, .label = "Scatter",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"prefab", ARG_PREFAB}, {"over", ARG_OBJECT},
                            {"count", ARG_INTEGER, .min = 1, .max = 1000000}, {"apart", ARG_BOOL}),
     .fields = &scatter_style_fields,
     .help = "Sets `count` copies of the targets or a `prefab` on the object `over`, or else on "
             "the widest target, and gives their group's id. "
             "Each has a random `turn` and `scale` of up to so much either way. With `apart`, "
             "they keep clear of each other and of other objects."},
    {"randomise", COMMAND_EDIT, run_randomise, COMMAND_PUBLIC, .label = "Randomise",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"seed", ARG_INTEGER, .max = 1e6F},
                            {"turn", ARG_NUMBER, .max = 180}, {"scale", ARG_NUMBER, .max = 0.95F},
                            {"move", ARG_NUMBER, .max = 1e6F}),
     .help = "Gives each object a random `turn`, `scale` and level `move`, of up to so much either "
             "way."},
    {"property", COMMAND_EDIT, run_property, COMMAND_PUBLIC, .label = "Set Property",
     .arguments = ARGUMENTS({"name", ARG_TEXT, REQUIRED}, {"value", ARG_JSON}, {"typed", ARG_TEXT},
                            {"rename", ARG_NAME}, {"target", ARG_OBJECTS}),
     .help = "Sets one custom property, and keeps the others. A `value` of null removes it. "
             "`typed` is read as JSON if it can be, and otherwise as text."},
};

const CommandGroup level_commands = COMMAND_GROUP("Levels", commands);
