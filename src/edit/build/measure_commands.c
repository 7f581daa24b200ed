/* Commands that read and set sizes, and keep measurements as dimensions. */
#include "edit/arrange/resize.h"
#include "edit/build/drafting.h"
#include "edit/command/arguments.h"

static const float farthest_gap = 20;

static bool run_size(Call *call)
{
    EntityArray targets;
    if (!argument_topmost_targets(call, &targets))
        return false;
    Box box = resize_measure(call->scene, &targets, argument_bool(call, "inside", false)).box;
    json_write_floats(call->result, (isfinite(box_size(box).x) ? box_size(box) : VEC3(0, 0, 0)).raw,
                      3);
    return true;
}

static bool run_resize(Call *call)
{
    const Json *size = json_get(call->arguments, "size");
    Resizing resizing = {.is_proportional = argument_bool(call, "proportional", false),
                         .is_inside = argument_bool(call, "inside", false),
                         .has_anchor = json_is(json_get(call->arguments, "anchor"), JSON_ARRAY),
                         .anchor =
                             glms_vec3_clamp(argument_vec3(call, "anchor", VEC3(0, 0, 0)), 0, 1)};
    for (size_t axis = 0; axis < 3; axis++) {
        const Json *side = json_at(size, axis);
        if (json_length(size) != 3 || !(json_is(side, JSON_NUMBER) || json_is(side, JSON_NULL)))
            return error_set(call->error, "size: expected three numbers, any of which may be null");
        resizing.size.raw[axis] =
            json_is(side, JSON_NULL) ? NAN : (float)CLAMP(side->number, -1e30, 1e30);
    }
    EntityArray targets;
    return argument_topmost_targets(call, &targets) &&
           resize_objects(call->history, &targets, &resizing, call->error);
}

static void find_gaps(Call *call, Entity target, Gap gaps[GAP_COUNT])
{
    Surroundings surroundings = surroundings_gather(call->scene, &(EntityArray){&target, 1});
    OrientedBox box = measure_own_box(call->scene, target);
    for (int side = 0; side < GAP_COUNT; side++)
        gaps[side] = gap_find(&surroundings, &box, side, farthest_gap);
    gaps[0].contact.overlapped = drafting_whole_of(call->scene, gaps[0].contact.overlapped);
    surroundings_free(&surroundings);
}

static bool run_gaps(Call *call)
{
    static const char *const sides[] = {"left", "right", "back", "front"};
    Entity target;
    Gap gaps[GAP_COUNT];
    if (!argument_target(call, &target))
        return false;
    find_gaps(call, target, gaps);
    json_begin_object(call->result);
    for (int side = 0; side < GAP_COUNT; side++) {
        json_key(call->result, sides[side]);
        if (gaps[side].contact.object)
            json_write_float(call->result, rintf(gaps[side].contact.distance * 1e5F) / 1e5F);
        else
            json_write_null(call->result);
    }
    json_write_id(json_key(call->result, "overlaps"),
                  world_id(&call->scene->world, gaps[0].contact.overlapped));
    json_end_object(call->result);
    return true;
}

/* Made while looking through a camera, a dimension is for that camera's pictures. */
static void keep(Call *call, const Measurement *measurement, const Entity objects[3])
{
    Entity viewer = world_find(&call->scene->world, call->scene->viewer);
    Entity entity = dimension_add(call->history, measurement, objects,
                                  scene_is_present(call->scene, viewer) ? viewer : NO_ENTITY);
    json_write_id(call->result, world_id(&call->scene->world, entity));
}

static bool run_dimension(Call *call)
{
    const Vec3 zero = {0};
    Entity objects[3] = {0};
    Measurement measurement = {json_is(json_get(call->arguments, "corner"), JSON_ARRAY)
                                   ? DIMENSION_ANGLE
                                   : DIMENSION_LENGTH,
                               argument_vec3(call, "from", zero),
                               argument_vec3(call, "to", zero),
                               argument_vec3(call, "corner", zero),
                               vec3_normalize_or(argument_vec3(call, "along", zero), zero),
                               argument_vec3(call, "offset", zero)};
    if (!argument_object(call, "from_object", &objects[0]) ||
        !argument_object(call, "to_object", &objects[1]) ||
        !argument_object(call, "corner_object", &objects[2]))
        return false;
    keep(call, &measurement, objects);
    return true;
}

static bool keep_size(Call *call, Entity target)
{
    OrientedBox own = measure_own_box(call->scene, target);
    if (!(box_longest_side(own.box) > 0))
        return error_set(call->error, "\"%.80s\" has no size", scene_name(call->scene, target));
    static const int starts[] = {4, 1, 1}, outwards[] = {2, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        Mat4 m = own.world_from_box;
        Measurement side = {DIMENSION_LENGTH, mat4_point(m, box_corner(own.box, starts[axis])),
                            mat4_point(m, box_corner(own.box, starts[axis] | 1 << axis)),
                            .offset = glms_vec3_scale(mat4_column(m, outwards[axis]),
                                                      0.1F * box_longest_side(own.box))};
        if (measurement_value(&side) > 1e-5F)
            keep(call, &side, (Entity[]){target, target, NO_ENTITY});
    }
    return true;
}

static bool keep_gaps(Call *call, Entity target)
{
    Gap gaps[GAP_COUNT];
    find_gaps(call, target, gaps);
    const char *name = scene_name(call->scene, target);
    if (gaps[0].contact.overlapped)
        call_warn(call, "\"%.80s\" does not fit: its box overlaps \"%.80s\".", name,
                  scene_name(call->scene, gaps[0].contact.overlapped));
    bool has_any = gaps[0].contact.overlapped;
    for (int side = 0; side < GAP_COUNT; side++) {
        has_any |= gaps[side].contact.object != NO_ENTITY;
        if (gaps[side].contact.object)
            keep(call, &gaps[side].measurement,
                 (Entity[]){target, gaps[side].contact.object, NO_ENTITY});
    }
    return has_any || error_set(call->error, "there is nothing beside \"%.80s\"", name);
}

static bool keep_for_each(Call *call, bool (*keep_one)(Call *call, Entity target))
{
    enum { MOST_TARGETS = 50 };
    EntityArray targets;
    bool ok =
        argument_topmost_targets(call, &targets) &&
        (targets.count <= MOST_TARGETS ||
         error_set(call->error, "at most %d objects can be dimensioned at once", MOST_TARGETS));
    json_begin_array(call->result);
    for (size_t i = 0; ok && i < targets.count; i++)
        ok = keep_one(call, targets.items[i]);
    json_end_array(call->result);
    return ok;
}

static bool run_dimension_size(Call *call)
{
    return keep_for_each(call, keep_size);
}

static bool run_dimension_gaps(Call *call)
{
    return keep_for_each(call, keep_gaps);
}

static const Command commands[] = {
    {"size", COMMAND_QUERY, run_size, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"inside", ARG_BOOL}),
     .help = "Gives width, height and depth in metres: along one object's own axes, or the world's "
             "for several. `inside` is for a room."},
    {"resize", COMMAND_EDIT, run_resize, COMMAND_PUBLIC, .label = "Resize",
     .arguments = ARGUMENTS({"size", ARG_JSON, REQUIRED}, {"target", ARG_OBJECTS},
                            {"proportional", ARG_BOOL}, {"inside", ARG_BOOL}, {"anchor", ARG_VEC3}),
     .help = "Sets what `size` gives. A side that is null stays, or follows if `proportional`. The "
             "origin stays put, or else the `anchor`, a point of the box from 0 to 1."},
    {"gaps", COMMAND_QUERY, run_gaps, COMMAND_PUBLIC,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Gives how far an object's box can move `left`, `right`, `back` and `front`, up to 20 "
             "m, and an object that it `overlaps`."},
    {"dimension", COMMAND_EDIT, run_dimension, COMMAND_PUBLIC, .label = "Add Dimension",
     .arguments =
         ARGUMENTS({"from", ARG_VEC3, REQUIRED}, {"to", ARG_VEC3, REQUIRED}, {"corner", ARG_VEC3},
                   {"from_object", ARG_OBJECT}, {"to_object", ARG_OBJECT},
                   {"corner_object", ARG_OBJECT}, {"along", ARG_VEC3}, {"offset", ARG_VEC3}),
     .help = "Keeps the distance between two points in the world, or with a `corner` their angle, "
             "and gives its id. Each point follows its object."},
    {"dimension.size", COMMAND_EDIT, run_dimension_size, COMMAND_PUBLIC, .label = "Show Size",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Keeps each object's size as dimensions, and gives their ids."},
    {"dimension.gaps", COMMAND_EDIT, run_dimension_gaps, COMMAND_PUBLIC, .label = "Show Gaps",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "The same for its gaps. It warns if the object does not fit."},
};

const CommandGroup measure_commands = COMMAND_GROUP("Sizes and dimensions", commands);
