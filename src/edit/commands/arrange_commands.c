/* Commands that move objects in the world: what the gizmo does, lining up, and setting down. */
#include "edit/arrange/drop_to_surface.h"
#include "edit/arrange/motion.h"
#include "edit/build/rooms.h"
#include "edit/command/arguments.h"
#include "edit/edit.h"
#include "scene/measure.h"

static const char *const axis_options[] = {"x", "y", "z", NULL};

static bool argument_movers(Call *call, EntityArray *targets)
{
    return argument_topmost_targets(call, targets) &&
           motion_check(call->scene, targets, call->error);
}

/* Applies the scale, turn and translation of `wanted` about the pivot that the call names. */
static bool apply_to_targets(Call *call, Motion wanted)
{
    EntityArray targets;
    int32_t pivot = argument_option(call, "pivot", PIVOT_AUTO);
    bool is_local = argument_bool(call, "local", false);
    if (!argument_movers(call, &targets))
        return false;
    if (targets.count == 0)
        return true;

    Motion motion = motion_about(call->scene, &targets, (PivotKind)pivot, is_local);
    motion.scale = wanted.scale;
    motion.turn_axis = wanted.turn_axis;
    motion.turn_degrees = wanted.turn_degrees;
    motion.translation = wanted.translation;
    WallJoints joints = {0};
    if (argument_bool(call, "joined", false))
        wall_joints_find(call->scene, &targets, &joints);
    for (size_t i = 0; i < targets.count; i++)
        motion_apply(call->history, &motion, targets.items[i],
                     scene_shown_pose(call->scene, targets.items[i]));
    wall_joints_follow(call->history, &joints);
    array_free(&joints);
    return true;
}

static bool run_move(Call *call)
{
    Motion motion = MOTION_NONE;
    motion.translation = argument_vec3(call, "by", motion.translation);
    return apply_to_targets(call, motion);
}

static bool run_rotate(Call *call)
{
    Motion motion = MOTION_NONE;
    motion.turn_degrees = argument_number(call, "degrees", motion.turn_degrees);
    motion.turn_axis = vec3_axis(argument_option(call, "axis", 1));
    return apply_to_targets(call, motion);
}

static bool run_scale(Call *call)
{
    Motion motion = MOTION_NONE;
    bool is_even = json_is(json_get(call->arguments, "by"), JSON_NUMBER);
    if (!argument_read(
            call, (Argument){"by", is_even ? ARG_NUMBER : ARG_VEC3, .min = -1e12F, .max = 1e12F},
            &motion.scale))
        return false;
    if (is_even)
        motion.scale = glms_vec3_broadcast(motion.scale.x);
    return apply_to_targets(call, motion);
}

/* An object's extent along one axis. */
typedef struct {
    Entity entity;
    float low, high;
} Span;

static Span span_of(const Scene *scene, Entity entity, int axis)
{
    Box bounds = measure_exact_bounds(scene, entity);
    return (Span){entity, bounds.min.raw[axis], bounds.max.raw[axis]};
}

static Span *spans_of(Call *call, const EntityArray *entities, int axis)
{
    Span *spans = ARENA_NEW(call->arena, Span, entities->count);
    for (size_t i = 0; i < entities->count; i++)
        spans[i] = span_of(call->scene, entities->items[i], axis);
    return spans;
}

static float span_at(Span span, float fraction)
{
    return span.low * (1 - fraction) + span.high * fraction;
}

static void shift_along(Call *call, Entity entity, int axis, float distance)
{
    motion_shift(call->history, entity, glms_vec3_scale(vec3_axis(axis), distance));
}

static const char *const edge_options[] = {"min", "center", "max", NULL};

static bool run_align(Call *call)
{
    EntityArray targets;
    int32_t axis = argument_option(call, "axis", 0);
    Entity reference = NO_ENTITY;
    int32_t edge = argument_option(call, "edge", 1);
    if (!argument_movers(call, &targets) || !argument_object(call, "to", &reference))
        return false;

    Span *spans = spans_of(call, &targets, axis);
    Span all = {NO_ENTITY, INFINITY, -INFINITY};
    for (size_t i = 0; i < targets.count; i++)
        all = (Span){NO_ENTITY, MIN(all.low, spans[i].low), MAX(all.high, spans[i].high)};
    float fraction = (float)edge / 2;
    float line = span_at(reference ? span_of(call->scene, reference, axis) : all, fraction);
    for (size_t i = 0; i < targets.count; i++)
        shift_along(call, spans[i].entity, axis, line - span_at(spans[i], fraction));
    return true;
}

static int compare_middles(const void *a, const void *b)
{
    float first = span_at(*(const Span *)a, 0.5F);
    float second = span_at(*(const Span *)b, 0.5F);
    if (first != second)
        return first < second ? -1 : 1;
    return ((const Span *)a)->entity < ((const Span *)b)->entity ? -1 : 1;
}

static bool run_distribute(Call *call)
{
    EntityArray targets;
    int32_t axis = argument_option(call, "axis", 0);
    bool evens_gaps = argument_bool(call, "gaps", false);
    if (!argument_movers(call, &targets))
        return false;
    if (targets.count < 3)
        return error_set(call->error, "it needs three objects or more, not %zu", targets.count);

    /* Evening the centres is evening the gaps between objects of no width. */
    Span *spans = spans_of(call, &targets, axis);
    array_sort_items(spans, targets.count, sizeof *spans, compare_middles);
    double widths = 0;
    for (size_t i = 0; i < targets.count; i++) {
        if (!evens_gaps)
            spans[i].low = spans[i].high = span_at(spans[i], 0.5F);
        widths += spans[i].high - spans[i].low;
    }
    size_t last = targets.count - 1;
    double gap = (spans[last].high - spans[0].low - widths) / (double)last;
    double edge = spans[0].high;
    for (size_t i = 1; i < last; i++) {
        shift_along(call, spans[i].entity, axis, (float)(edge + gap - spans[i].low));
        edge += gap + spans[i].high - spans[i].low;
    }
    return true;
}

/* In rows that fill about a square, around the middle of where they were. */
static bool run_spread(Call *call)
{
    EntityArray targets;
    if (!argument_movers(call, &targets))
        return false;
    Span *xs = spans_of(call, &targets, 0), *zs = spans_of(call, &targets, 2);
    Box before = BOX_EMPTY, after = BOX_EMPTY;
    float area = 0;
    for (size_t i = 0; i < targets.count; i++) {
        before = box_union(before,
                           (Box){VEC3(xs[i].low, 0, zs[i].low), VEC3(xs[i].high, 0, zs[i].high)});
        area += (xs[i].high - xs[i].low) * (zs[i].high - zs[i].low);
    }
    float gap = argument_number(call, "gap", 0.25F * sqrtf(area / (float)targets.count));
    Vec3 *corners = ARENA_NEW(call->arena, Vec3, targets.count), at = {0};
    for (size_t i = 0; i < targets.count; i++) {
        Vec3 size = VEC3(xs[i].high - xs[i].low, 0, zs[i].high - zs[i].low);
        if (at.x > 0 && at.x + size.x > 1.5F * sqrtf(area))
            at = VEC3(0, 0, after.max.z + gap);
        corners[i] = at;
        after = box_union(after, (Box){at, glms_vec3_add(at, size)});
        at.x += size.x + gap;
    }
    Vec3 origin = glms_vec3_sub(box_center(before), box_center(after));
    const Span *ys = spans_of(call, &targets, 1);
    for (size_t i = 0; i < targets.count; i++) {
        float sunk = ys[i].low - argument_number(call, "floor", ys[i].low);
        motion_shift(
            call->history, targets.items[i],
            glms_vec3_sub(glms_vec3_add(origin, corners[i]), VEC3(xs[i].low, sunk, zs[i].low)));
    }
    return true;
}

static void shift_children(Call *call, Entity parent, Vec3 shift)
{
    const Scene *scene = call->scene;
    for (Entity child = scene_node(scene, parent)->first_child; child;
         child = scene_node(scene, child)->next) {
        Transform moved = *transform_get(&scene->world, child);
        Dvec3 p = pose_position(&moved.pose);
        pose_set_position(&moved.pose, (Dvec3){p.x + shift.x, p.y + shift.y, p.z + shift.z});
        edit_set(call->history, child, COMPONENT_TRANSFORM, TRANSFORM_POSITION, &moved);
    }
}

/* The contents move, not the target, so that turning and scaling it afterwards keep them near. */
static bool run_recentre(Call *call)
{
    EntityArray targets;
    if (!argument_movers(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        Entity target = targets.items[i];
        Mat4 local_from_world;
        if (!scene_node(call->scene, target)->first_child ||
            !mat4_invert_affine(world_matrix(call->scene, target), &local_from_world))
            return error_set(call->error, "\"%.80s\" has no contents that can move",
                             scene_name(call->scene, target));
        Vec3 middle =
            mat4_point(local_from_world, box_center(measure_rough_bounds(call->scene, target)));
        if (!floats_are_finite(middle.raw, 3) || glms_vec3_norm(middle) > 1e12F)
            return error_set(call->error, "the contents of \"%.80s\" lie too far away",
                             scene_name(call->scene, target));
        shift_children(call, target, glms_vec3_negate(middle));
    }
    return true;
}

static bool run_drop(Call *call)
{
    EntityArray targets;
    if (!argument_movers(call, &targets))
        return false;
    float *falls = ARENA_NEW(call->arena, float, targets.count);
    drop_measure_falls(call->scene, &targets, falls);
    for (size_t i = 0; i < targets.count; i++)
        shift_along(call, targets.items[i], 1, -falls[i]);
    return true;
}

static const Command commands[] = {
    {"move", COMMAND_EDIT, run_move, COMMAND_PUBLIC, .label = "Move",
     .arguments =
         ARGUMENTS({"by", ARG_VEC3, REQUIRED}, {"target", ARG_OBJECTS}, {"joined", ARG_BOOL},
                   {"local", ARG_BOOL}, {"pivot", ARG_OPTION, .options = pivot_options}),
     .help = "Moves objects `by` a vector along the world's axes, or the active object's if "
             "`local`. If `joined`, the walls that meet theirs stretch to follow."},
    {"rotate", COMMAND_EDIT, run_rotate, COMMAND_PUBLIC, .label = "Rotate",
     .arguments = ARGUMENTS({"degrees", ARG_NUMBER, REQUIRED, .min = -1e6F, .max = 1e6F},
                            {"axis", ARG_OPTION, .options = axis_options}, {"target", ARG_OBJECTS},
                            {"local", ARG_BOOL}, {"pivot", ARG_OPTION, .options = pivot_options}),
     .help = "Turns objects about the `axis` x, y (the default) or z. `pivot` is auto, center, "
             "active or each."},
    {"scale", COMMAND_EDIT, run_scale, COMMAND_PUBLIC, .label = "Scale",
     .arguments = ARGUMENTS({"by", ARG_JSON, REQUIRED}, {"target", ARG_OBJECTS},
                            {"local", ARG_BOOL}, {"pivot", ARG_OPTION, .options = pivot_options}),
     .help = "Scales objects `by` one factor or three."},
    {"align", COMMAND_EDIT, run_align, COMMAND_PUBLIC, .label = "Align",
     .arguments = ARGUMENTS({"axis", ARG_OPTION, REQUIRED, .options = axis_options},
                            {"edge", ARG_OPTION, .options = edge_options}, {"to", ARG_OBJECT},
                            {"target", ARG_OBJECTS}),
     .help = "Lines up the objects' min, center (the default) or max `edge` with that of them all, "
             "or of the object `to`."},
    {"distribute", COMMAND_EDIT, run_distribute, COMMAND_PUBLIC, .label = "Distribute",
     .arguments = ARGUMENTS({"axis", ARG_OPTION, REQUIRED, .options = axis_options},
                            {"gaps", ARG_BOOL}, {"target", ARG_OBJECTS}),
     .help = "Evens out the objects' centres, or the `gaps` between them. The outer two stay."},
    {"spread", COMMAND_EDIT, run_spread, COMMAND_PUBLIC, .label = "Set Side by Side",
     .arguments =
         ARGUMENTS({"gap", ARG_NUMBER, .max = 1e6F},
                   {"floor", ARG_NUMBER, .min = -1e9F, .max = 1e9F}, {"target", ARG_OBJECTS}),
     .help =
         "Sets the objects side by side, in level rows, and stands them at the height `floor` if "
         "that is given."},
    {"recentre", COMMAND_EDIT, run_recentre, COMMAND_PUBLIC, .label = "Recentre Contents",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Moves each target's children together, until their middle is at its origin."},
    {"drop", COMMAND_EDIT, run_drop, COMMAND_PUBLIC, .label = "Drop onto Surface",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Lowers each object until it touches another surface, or else the ground. One that "
             "has sunk in no deeper than its middle rises. The lowest lands first, so that several "
             "can stack."},
};

const CommandGroup arrange_commands = COMMAND_GROUP("Arranging", commands);
