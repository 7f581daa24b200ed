#include "edit/arrange/resize.h"

#include "edit/arrange/motion.h"
#include "edit/build/rooms.h"
#include "edit/objects.h"
#include "edit/primitives.h"
#include "scene/meshes/recipes.h"

static Entity room_meant(const Scene *scene, const EntityArray *entities, bool is_inside)
{
    Entity entity = entities->count == 1 ? entities->items[0] : NO_ENTITY;
    if (shape_follows_walls(shape_get(&scene->world, entity)))
        entity = scene_node(scene, entity)->parent;
    else if (!is_inside)
        return NO_ENTITY;
    return is_room(scene, entity) ? entity : NO_ENTITY;
}

OrientedBox resize_measure(const Scene *scene, const EntityArray *entities, bool is_inside)
{
    Entity room = room_meant(scene, entities, is_inside);
    return room ? room_inside(scene, room) : measure_joint_box(scene, entities);
}

/* Without the noise that a product leaves in the last digits. */
static float times(float length, float factor)
{
    double product = (double)length * factor,
           grain = pow(10, floor(log10(fabs(product) + 1e-30)) - 5);
    return factor == 1 ? length : (float)(rint(product / grain) * grain);
}

static Pooled stretched_outline(Scene *scene, Pooled outline, Vec3 factor)
{
    Segments segments = {0};
    shape_read_outline(&scene->pool, outline, &segments);
    Vec2 *corners = NEW(Vec2, segments.count);
    for (size_t i = 0; i < segments.count; i++)
        corners[i] = VEC2(times(segments.items[i].from.x, factor.x),
                          times(segments.items[i].from.y, factor.z));
    outline = shape_write_outline(&scene->pool, corners, segments.count);
    memory_free(corners);
    array_free(&segments);
    return outline;
}

static void stretch_shape(Scene *scene, Shape *shape, Vec3 factor)
{
    if (shape->kind == SHAPE_TEXT) {
        shape->letter_height = times(shape->letter_height, factor.y);
        shape->stretch = times(shape->stretch, factor.x / factor.y);
        shape->depth = times(shape->depth, factor.z);
    } else if (shape_is_extrusion(shape)) {
        if (shape->kind == SHAPE_OUTLINE && (factor.x != 1 || factor.z != 1))
            shape->outline = stretched_outline(scene, shape->outline, factor);
        shape->depth = times(shape->depth, factor.y);
    } else {
        for (int axis = 0; axis < 3; axis++)
            shape->size.raw[axis] = times(shape->size.raw[axis], factor.raw[axis]);
    }
}

static void stretch_numbers(History *history, Entity entity, Vec3 factor)
{
    const World *world = &history->scene->world;
    Component component = wall_get(world, entity)      ? COMPONENT_WALL
                          : opening_get(world, entity) ? COMPONENT_OPENING
                                                       : COMPONENT_SHAPE;
    Record record = {0};
    InheritedValues *values = &record.values.inherited;
    void *value = record_add(&record, component, world_get(world, entity, component));
    if (component == COMPONENT_WALL) {
        Wall *wall = &values->wall;
        *wall = (Wall){times(wall->length, factor.x), times(wall->height, factor.y),
                       times(wall->thickness, factor.z)};
    } else if (component == COMPONENT_OPENING) {
        values->opening.width = times(values->opening.width, factor.x);
        values->opening.height = times(values->opening.height, factor.y);
    } else {
        stretch_shape(history->scene, &values->shape, factor);
    }
    edit_update(history, entity, component, value);
}

/* The motion's scale along the object's own axes. False if it would shear the object. */
static bool own_factors(const Motion *motion, Mat4 world_from_local, Vec3 *factor)
{
    for (int axis = 0; axis < 3; axis++) {
        Vec3 own = glms_quat_rotatev(
            glms_quat_conjugate(motion->axes),
            vec3_normalize_or(mat4_column(world_from_local, axis), vec3_axis(axis)));
        Vec3 stretched = glms_vec3_mul(own, motion->scale);
        factor->raw[axis] = glms_vec3_norm(stretched) / glms_vec3_norm(own);
        if (glms_vec3_distance(stretched, glms_vec3_scale(own, factor->raw[axis])) >
            1e-3F * factor->raw[axis])
            return false;
        factor->raw[axis] = fabsf(factor->raw[axis] - 1) < 3e-7F ? 1 : factor->raw[axis];
    }
    return true;
}

/* A mesh whose origin has been moved grows about that origin, as a scaled one would. */
static bool stretch_baked_matrix(History *history, Entity entity, Vec3 factor)
{
    Scene *scene = history->scene;
    MeshRenderer renderer = *mesh_renderer_get(&scene->world, entity);
    Mat4 m = mesh_read_matrix(&scene->pool, renderer.matrix);
    if (!glms_vec3_eqv(mat4_direction(m, VEC3(1, 2, 4)), VEC3(1, 2, 4)))
        return false;
    m.col[3] = glms_vec4(glms_vec3_mul(mat4_translation(m), factor), 1);
    renderer.matrix = mesh_write_matrix(&scene->pool, m);
    edit_update(history, entity, COMPONENT_MESH, &renderer);
    return true;
}

static void resize_object(History *history, Entity entity, const Motion *motion)
{
    Scene *scene = history->scene;
    Vec3 factor;
    bool is_a_room = is_room(scene, entity);
    bool is_shaped =
        is_parametric(&scene->world, entity) && mesh_renderer_get(&scene->world, entity);
    if (!(is_a_room || is_shaped) || !own_factors(motion, world_matrix(scene, entity), &factor) ||
        (!is_a_room && !stretch_baked_matrix(history, entity, factor))) {
        motion_apply(history, motion, entity, scene_shown_pose(scene, entity));
        return;
    }
    Vec3 arm = glms_quat_rotatev(
        glms_quat_conjugate(motion->axes),
        glms_vec3_sub(mat4_translation(world_matrix(scene, entity)), motion->pivot));
    if (is_a_room)
        room_stretch(history, entity, factor);
    else
        stretch_numbers(history, entity, factor);
    motion_shift(
        history, entity,
        glms_quat_rotatev(motion->axes, glms_vec3_sub(glms_vec3_mul(arm, motion->scale), arm)));
}

static bool is_flat(Vec3 size, int axis)
{
    return !(size.raw[axis] > 2e-6F * glms_vec3_max(size));
}

/* Fills in the sides that are not given. A flat side stays flat. */
static bool complete_size(const Resizing *resizing, Vec3 size, Vec3 *wanted, Error *error)
{
    float common = NAN;
    for (int axis = 2; axis >= 0; axis--) {
        float given = resizing->size.raw[axis];
        if (given < 0 || given > 1e6F || (given < 1e-5F && !is_flat(size, axis)))
            return error_set(error, "a size must be from 0.01 mm to 1,000 km, and %g m is not",
                             (double)given);
        common = isnan(given) || is_flat(size, axis) ? common : given / size.raw[axis];
    }
    if (isnan(common) && !isnan(fmaxf(fmaxf(resizing->size.x, resizing->size.y), resizing->size.z)))
        return error_set(error, "it is flat that way, so there is nothing to stretch");
    for (int axis = 0; axis < 3; axis++)
        wanted->raw[axis] = resizing->is_proportional && !isnan(common) ? common * size.raw[axis]
                            : isnan(resizing->size.raw[axis]) || is_flat(size, axis)
                                ? size.raw[axis]
                                : resizing->size.raw[axis];
    return true;
}

static Vec3 anchor_point(const OrientedBox *own, const Resizing *resizing, size_t count)
{
    Vec3 point = resizing->has_anchor ? box_point(own->box, resizing->anchor)
                 : count > 1          ? box_center(own->box)
                                      : VEC3(0, 0, 0);
    return mat4_point(own->world_from_box, point);
}

/* A room's walls keep their thickness, so one stretch falls a little short. A few more close in. */
bool resize_objects(History *history, const EntityArray *entities, const Resizing *resizing,
                    Error *error)
{
    enum { MOST_ROUNDS = 12 };
    Scene *scene = history->scene;
    Entity room = room_meant(scene, entities, resizing->is_inside);
    const EntityArray *moved = room ? &(EntityArray){&room, 1} : entities;
    OrientedBox own = resize_measure(scene, entities, resizing->is_inside);
    Vec3 wanted = {0};
    if (!(box_longest_side(own.box) > 0 && box_longest_side(own.box) < 1e20F))
        return error_set(error, "there is nothing here that has a size");
    if (!complete_size(resizing, box_size(own.box), &wanted, error) ||
        !motion_check(scene, moved, error))
        return false;
    for (size_t i = 0; i < moved->count; i++)
        primitive_make_parametric(history, moved->items[i]);
    scene_update(scene);

    Motion motion = MOTION_NONE;
    motion.axes = pose_from_matrix(own.world_from_box).rotation;
    motion.pivot = anchor_point(&own, resizing, moved->count);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Vec3 size = box_size(own.box);
        float close = round ? 3e-6F : 3e-7F;
        for (int axis = 0; axis < 3; axis++) {
            float factor = wanted.raw[axis] / size.raw[axis];
            motion.scale.raw[axis] =
                is_flat(size, axis) || !(fabsf(factor - 1) > close) ? 1 : factor;
        }
        if (glms_vec3_eq(motion.scale, 1))
            break;
        for (size_t i = 0; i < moved->count; i++)
            resize_object(history, moved->items[i], &motion);
        scene_update(scene);
        own = resize_measure(scene, entities, resizing->is_inside);
    }
    return glms_vec3_distance(box_size(own.box), wanted) <= 0.01F * glms_vec3_norm(wanted) ||
           error_set(error,
                     "it cannot take that size, since walls and frames keep their thickness");
}
