/* The `array` command: copies in a line, a grid or a ring. */
#include "edit/arrange/motion.h"
#include "edit/command/arguments.h"
#include "edit/objects.h"
#include "edit/subtree.h"
#include "scene/measure.h"
#include "scene/selection.h"

enum { PATTERN_LINE, PATTERN_GRID, PATTERN_RING };
enum { MAX_COUNT = 1000000 };

typedef struct {
    int32_t kind;
    int32_t count, rows; /* the original is one of them */
    Vec3 offset;         /* a grid takes X for its columns and Z for its rows */
    Vec3 center;
    float degrees;
    bool turns;
} Pattern;

/* Two digits, as a person would have typed it. */
static float roomy_step(float width)
{
    if (!(width > 1e-6F && width < 1e9F))
        return 1;
    double unit = pow(10, floor(log10(width * 1.25)) - 1);
    return (float)(ceil(width * 1.25 / unit - 1e-3) * unit);
}

/* The edge of the box that runs most nearly the same way as `step`; `step` if it has no length. */
static Vec3 touching_step(const OrientedBox *box, Vec3 step)
{
    Vec3 edge = step;
    float most = 0;
    for (int axis = 0; axis < 3; axis++) {
        Vec3 column = mat4_column(box->world_from_box, axis);
        float agreement = glms_vec3_dot(glms_vec3_normalize(column), step);
        if (fabsf(agreement) > most)
            edge = glms_vec3_scale(column, copysignf(box_size(box->box).raw[axis], agreement));
        most = MAX(most, fabsf(agreement));
    }
    if (!(glms_vec3_norm(edge) > 1e-6F && glms_vec3_norm(edge) < 1e9F))
        return step;
    return VEC3((float)far_round(edge.x), (float)far_round(edge.y), (float)far_round(edge.z));
}

static bool footprint_holds(Box box, Vec3 point)
{
    return box.min.x <= point.x && point.x <= box.max.x && box.min.z <= point.z &&
           point.z <= box.max.z;
}

static float level_distance(Vec3 a, Vec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}

/* Something like a table: about as wide as deep, unlike a wall, not much smaller than what goes
 * round it, and beside it rather than under it, unlike a floor. */
static bool could_be_ringed(Box candidate, Box ringing)
{
    Vec3 size = box_size(candidate);
    Vec3 own = box_size(ringing);
    return MAX(size.x, size.z) < 2.5F * MIN(size.x, size.z) &&
           MAX(size.x, size.z) > 0.5F * MAX(own.x, own.z) &&
           !footprint_holds(candidate, box_center(ringing));
}

/* The nearest sibling that could be ringed; else the parent's origin; else, if the objects stand
 * on that, a point far enough behind them to give every copy room. */
static Vec3 guess_center(const Scene *scene, const EntityArray *targets, Box bounds, int32_t count)
{
    IdMap is_target = {0};
    for (size_t i = 0; i < targets->count; i++)
        id_map_put(&is_target, targets->items[i], 1);
    Entity parent = scene_node(scene, targets->items[0])->parent;
    Vec3 middle = box_center(bounds);
    Vec3 center = mat4_translation(world_matrix(scene, parent));
    if (footprint_holds(bounds, center)) {
        float radius = (float)count * box_size(bounds).x / (2 * GLM_PIf) + box_size(bounds).z / 2;
        center = VEC3(middle.x, center.y, middle.z - roomy_step(radius));
    }

    float nearest = INFINITY;
    for (Entity e = scene_node(scene, parent)->first_child; e; e = scene_node(scene, e)->next) {
        if (id_map_get(&is_target, e) || scene_node(scene, e)->flags & NODE_HIDDEN)
            continue;
        Box other = measure_rough_bounds(scene, e);
        if (could_be_ringed(other, bounds) && level_distance(box_center(other), middle) < nearest) {
            center = box_center(other);
            nearest = level_distance(center, middle);
        }
    }
    id_map_free(&is_target);
    return center;
}

static bool argument_center(Call *call, const EntityArray *targets, Box bounds, Pattern *pattern)
{
    const Json *center = json_get(call->arguments, "center");
    Entity object = NO_ENTITY;
    if (!center && pattern->kind == PATTERN_RING)
        pattern->center = guess_center(call->scene, targets, bounds, pattern->count);
    if (!json_is(center, JSON_STRING))
        return argument_read(call, (Argument){"center", ARG_VEC3}, &pattern->center);
    if (!argument_object(call, "center", &object))
        return false;
    pattern->center = box_center(measure_exact_bounds(call->scene, object));
    return true;
}

static const char *const pattern_options[] = {"line", "grid", "ring", NULL};

static bool argument_pattern(Call *call, const EntityArray *targets, Pattern *pattern)
{
    static const int32_t default_counts[] = {4, 3, 12};
    *pattern = (Pattern){.rows = 3, .degrees = 360, .turns = true};
    pattern->kind = argument_option(call, "pattern", pattern->kind);

    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < targets->count; i++)
        bounds = box_union(bounds, measure_exact_bounds(call->scene, targets->items[i]));
    bool is_grid = pattern->kind == PATTERN_GRID;
    pattern->count = default_counts[pattern->kind];
    for (int axis = 0; axis <= 2 * is_grid; axis += 2)
        pattern->offset.raw[axis] = roomy_step(box_size(bounds).raw[axis]);
    pattern->count = argument_integer(call, "count", pattern->count);
    pattern->rows = argument_integer(call, "rows", pattern->rows);
    pattern->offset = argument_vec3(call, "offset", pattern->offset);
    if (argument_bool(call, "touching", false)) {
        OrientedBox box = targets->count == 1 && !is_grid
                              ? measure_own_box(call->scene, targets->items[0])
                              : (OrientedBox){MAT4_IDENTITY, bounds};
        Vec3 way = pattern->offset;
        pattern->offset = is_grid ? glms_vec3_add(touching_step(&box, VEC3(way.x, 0, 0)),
                                                  touching_step(&box, VEC3(0, 0, way.z)))
                                  : touching_step(&box, way);
    }
    pattern->degrees = argument_number(call, "degrees", pattern->degrees);
    pattern->turns = argument_bool(call, "turn", pattern->turns);
    bool ok = argument_center(call, targets, bounds, pattern);
    pattern->rows = is_grid ? pattern->rows : 1;
    return ok;
}

/* What takes the original, whose origin is at `origin`, to its place number `index`. */
static Motion motion_to_place(const Pattern *pattern, size_t index, Vec3 origin)
{
    Motion motion = MOTION_NONE;
    size_t column = index % (size_t)pattern->count;
    size_t row = index / (size_t)pattern->count;
    if (pattern->kind != PATTERN_RING) {
        motion.translation = glms_vec3_scale(pattern->offset, (float)column);
        if (pattern->kind == PATTERN_GRID)
            motion.translation.z = pattern->offset.z * (float)row;
        return motion;
    }

    /* A full circle ends where it began; an arc has a copy at each end. */
    int32_t steps = pattern->count - (fabsf(pattern->degrees) < 360);
    float degrees = pattern->degrees * (float)index / (float)steps;
    if (pattern->turns) {
        motion.pivot = pattern->center;
        motion.turn_axis = vec3_axis(1);
        motion.turn_degrees = degrees;
    } else {
        Vec3 arm = glms_vec3_sub(origin, pattern->center);
        arm.y = 0;
        motion.translation =
            glms_vec3_sub(glms_vec3_rotate(arm, glm_rad(degrees), vec3_axis(1)), arm);
    }
    return motion;
}

static bool check_room(Call *call, const EntityArray *targets, uint64_t copies_of_each)
{
    uint64_t size = 0;
    for (size_t i = 0; i < targets->count; i++)
        for (Entity e = targets->items[i]; e;
             e = hierarchy_next(&call->scene->hierarchy, e, targets->items[i]))
            size++;
    return objects_check_room(call->scene, size * copies_of_each, call->error);
}

static void make_copies(History *history, Entity original, size_t count, EntityArray *copies)
{
    Scene *scene = history->scene;
    RecordList records = {0};
    subtrees_copy_with_keys(scene, &(EntityArray){&original, 1}, &records);
    Placement placement =
        placement_after(history, scene_node(scene, original)->parent, original, count);
    for (size_t i = 0; i < count; i++)
        subtrees_paste(history, &records, &placement, copies);
    buffer_free(&records);
}

static void write_result(Call *call, const Pattern *pattern, const EntityArray *copies)
{
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    json_write_integer(json_key(writer, "count"), pattern->count);
    json_write_integer(json_key(writer, "rows"), pattern->rows);
    json_write_floats(json_key(writer, "offset"), pattern->offset.raw, 3);
    json_write_floats(json_key(writer, "center"), pattern->center.raw, 3);
    json_write_float(json_key(writer, "degrees"), pattern->degrees);
    json_write_bool(json_key(writer, "turn"), pattern->turns);
    json_begin_array(json_key(writer, "copies"));
    for (size_t i = 0; i < copies->count; i++)
        json_write_id(writer, world_id(&call->scene->world, copies->items[i]));
    json_end_array(writer);
    json_end_object(writer);
}

static bool run_array(Call *call)
{
    Scene *scene = call->scene;
    EntityArray targets;
    Pattern pattern;
    if (!argument_topmost_targets(call, &targets))
        return false;
    if (targets.count == 0)
        return error_set(call->error, "there is nothing to copy");
    if (!objects_check_movable(scene, &targets, call->error) ||
        !argument_pattern(call, &targets, &pattern) ||
        !check_room(call, &targets, (uint64_t)pattern.count * (uint64_t)pattern.rows - 1))
        return false;

    size_t copies_of_each = (size_t)pattern.count * (size_t)pattern.rows - 1;
    EntityArray copies = {0};
    for (size_t i = 0; i < targets.count; i++)
        make_copies(call->history, targets.items[i], copies_of_each, &copies);
    scene_update(scene);

    selection_replace(scene, targets.items, targets.count);
    for (size_t i = 0; i < copies.count; i++) {
        Entity copy = copies.items[i];
        Motion motion = motion_to_place(&pattern, 1 + i % MAX(copies_of_each, 1),
                                        mat4_translation(world_matrix(scene, copy)));
        motion_apply(call->history, &motion, copy, transform_get(&scene->world, copy)->pose);
        selection_set(scene, copy, true);
    }
    write_result(call, &pattern, &copies);
    array_free(&copies);
    return true;
}

static const Command commands[] = {
    {"array", COMMAND_EDIT, run_array, COMMAND_PUBLIC, .label = "Array",
     .arguments =
         ARGUMENTS({"pattern", ARG_OPTION, REQUIRED, .options = pattern_options},
                   {"target", ARG_OBJECTS}, {"count", ARG_INTEGER, .min = 1, .max = MAX_COUNT},
                   {"rows", ARG_INTEGER, .min = 1, .max = MAX_COUNT}, {"offset", ARG_VEC3},
                   {"center", ARG_JSON}, {"degrees", ARG_NUMBER, .min = -360, .max = 360},
                   {"turn", ARG_BOOL}, {"touching", ARG_BOOL}),
     .help = "Copies objects until there are `count`, in a `pattern`: a line steps by `offset`; a "
             "grid has `rows` too, and steps by the offset's X and Z; a ring spans `degrees` about "
             "the vertical through `center`, a point or an object, and its copies `turn` with it. "
             "If they are `touching`, the offset gives only the way. Gives the values "
             "used, and the ids of the `copies`."},
};

const CommandGroup array_commands = COMMAND_GROUP("Arrays", commands);
