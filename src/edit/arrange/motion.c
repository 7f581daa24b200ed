#include "edit/arrange/motion.h"

#include "edit/objects.h"
#include "scene/measure.h"
#include "scene/selection.h"

const char *const pivot_options[] = {"auto", "center", "active", "each", NULL};

static Entity leader_of(const Scene *scene, const EntityArray *entities)
{
    Entity active = selection_active(scene);
    for (size_t i = 0; i < entities->count; i++)
        if (entities->items[i] == active)
            return active;
    return array_last(entities);
}

static bool is_near_box(Box box, Vec3 point)
{
    Vec3 nearest = glms_vec3_maxv(box.min, glms_vec3_minv(point, box.max));
    return glms_vec3_distance(nearest, point) <= 0.1F * glms_vec3_norm(box_size(box));
}

Motion motion_about(const Scene *scene, const EntityArray *entities, PivotKind pivot, bool is_local)
{
    Pose leader = pose_from_matrix(world_matrix(scene, leader_of(scene, entities)));
    Motion motion = MOTION_NONE;
    motion.pivot = leader.position;
    motion.axes = is_local ? leader.rotation : QUAT_IDENTITY;
    motion.has_own_pivots = pivot == PIVOT_EACH;
    motion.has_own_axes = pivot == PIVOT_EACH && is_local;
    if (pivot == PIVOT_ACTIVE || pivot == PIVOT_EACH)
        return motion;

    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < entities->count; i++)
        bounds = box_union(bounds, measure_rough_bounds(scene, entities->items[i]));
    if (!box_is_empty(bounds) &&
        (pivot == PIVOT_CENTER || entities->count > 1 || !is_near_box(bounds, leader.position)))
        motion.pivot = box_center(bounds);
    return motion;
}

static Vec3 along_axes(Quat axes, Vec3 world_vector)
{
    return glms_quat_rotatev(glms_quat_conjugate(axes), world_vector);
}

static int largest_component(Vec3 v)
{
    Vec3 size = glms_vec3_abs(v);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/* How far, in the world, the motion carries the point `origin`. Each term is a difference, so that
 * a part which does nothing adds exactly nothing. */
static Vec3 displacement(const Motion *motion, Quat axes, Vec3 origin)
{
    Vec3 arm = motion->has_own_pivots ? VEC3(0, 0, 0)
                                      : along_axes(axes, glms_vec3_sub(origin, motion->pivot));
    Vec3 scaled = glms_vec3_mul(arm, motion->scale);
    Vec3 shift = glms_vec3_add(glms_vec3_sub(scaled, arm), motion->translation);
    if (motion->turn_degrees != 0) {
        /* Rodrigues: turning v about k adds sin(a) k x v + (1 - cos(a)) k x (k x v). */
        double radians = motion->turn_degrees * (GLM_PI / 180);
        Vec3 tangent = glms_vec3_cross(motion->turn_axis, scaled);
        shift = vec3_along(shift, tangent, (float)sin(radians));
        shift = vec3_along(shift, glms_vec3_cross(motion->turn_axis, tangent),
                           (float)(1 - cos(radians)));
    }
    return glms_quat_rotatev(axes, shift);
}

static Quat turn_under(Mat4 world_from_parent, Vec3 world_axis, float degrees)
{
    Pose parent = pose_from_matrix(world_from_parent);
    Vec3 axis = along_axes(parent.rotation, world_axis);
    /* A mirror in X keeps turns about X, and reverses the others. */
    if (parent.scale.x < 0)
        axis = VEC3(axis.x, -axis.y, -axis.z);
    return glms_quatv(glm_rad(degrees), axis);
}

/* Turns the rotation, and stretches whichever of the object's own axes lies nearest. That is exact
 * unless the motion shears the object within its parent, and it keeps round numbers round. */
static Pose guess_pose(const Motion *motion, Quat axes, Mat4 world_from_parent, Pose start)
{
    Pose pose = start;
    if (motion->turn_degrees != 0) {
        Quat turn = turn_under(world_from_parent, glms_quat_rotatev(axes, motion->turn_axis),
                               motion->turn_degrees);
        pose.rotation = glms_quat_normalize(glms_quat_mul(turn, start.rotation));
    }
    for (int axis = 0; axis < 3; axis++) {
        Vec3 own =
            mat4_direction(world_from_parent, glms_quat_rotatev(start.rotation, vec3_axis(axis)));
        pose.scale.raw[axis] *= motion->scale.raw[largest_component(along_axes(axes, own))];
    }
    return pose;
}

/* The motion's scale and turn, as a linear map of the world. */
static Mat4 linear_part(const Motion *motion, Quat axes)
{
    Quat turn = motion->turn_degrees != 0
                    ? glms_quatv(glm_rad(motion->turn_degrees), motion->turn_axis)
                    : QUAT_IDENTITY;
    Pose along = {.rotation = glms_quat_mul(axes, turn), .scale = motion->scale};
    return glms_mat4_mul(pose_matrix(along), glms_quat_mat4(glms_quat_conjugate(axes)));
}

void motion_apply(History *history, const Motion *motion, Entity entity, Pose start)
{
    const Scene *scene = history->scene;
    Mat4 world_from_parent = world_matrix(scene, scene_node(scene, entity)->parent);
    Mat4 parent_from_world;
    if (mat4_is_flat(world_from_parent) ||
        !mat4_invert_affine(world_from_parent, &parent_from_world))
        return;
    Mat4 world_from_local = glms_mat4_mul(world_from_parent, pose_matrix(start));
    Quat axes = motion->has_own_axes ? pose_from_matrix(world_from_local).rotation : motion->axes;

    Pose pose = start;
    if (motion->turn_degrees != 0 || !glms_vec3_eq(motion->scale, 1))
        pose_under(world_from_parent, glms_mat4_mul(linear_part(motion, axes), world_from_local),
                   guess_pose(motion, axes, world_from_parent, start), &pose);
    Vec3 shift = displacement(motion, axes, mat4_translation(world_from_local));
    pose.position = glms_vec3_add(start.position, mat4_direction(parent_from_world, shift));
    objects_move(history, entity, pose);
}

bool motion_check(const Scene *scene, const EntityArray *entities, Error *error)
{
    for (size_t i = 0; i < entities->count; i++)
        if (!objects_check_not_flat(scene, scene_node(scene, entities->items[i])->parent, error))
            return false;
    return true;
}

void motion_shift(History *history, Entity entity, Vec3 translation)
{
    Motion motion = MOTION_NONE;
    motion.translation = translation;
    motion_apply(history, &motion, entity, scene_shown_pose(history->scene, entity));
}
