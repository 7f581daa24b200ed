#include "edit/reparent.h"

#include "edit/animation/keys.h"
#include "edit/objects.h"
#include "edit/prefab/held_poses.h"
#include "edit/prefab/prefab.h"
#include "scene/measure.h"

static bool check_no_cycle(const Scene *scene, const EntityArray *entities, Entity parent,
                           Error *error)
{
    IdMap ancestors = {0};
    for (Entity ancestor = parent; ancestor; ancestor = scene_node(scene, ancestor)->parent)
        id_map_put(&ancestors, ancestor, 1);
    bool ok = true;
    for (size_t i = 0; ok && i < entities->count; i++)
        if (id_map_get(&ancestors, entities->items[i]))
            ok = error_set(
                error, "\"%s\" cannot go under itself or its own descendant: that would be a cycle",
                scene_name(scene, entities->items[i]));
    id_map_free(&ancestors);
    return ok;
}

bool objects_stand_at(const Scene *scene, const EntityArray *entities, Entity parent, Entity before)
{
    parent = parent ? parent : scene_stage_root(scene);
    for (size_t i = 0; i < entities->count; i++) {
        const Node *node = scene_node(scene, entities->items[i]);
        Entity next = node->next;
        while (next && !scene_is_present(scene, next))
            next = scene_node(scene, next)->next;
        bool is_displaced =
            parent_get(&scene->world, entities->items[i])->id != world_id(&scene->world, parent);
        if (node->parent != parent || is_displaced ||
            next != (i + 1 < entities->count ? entities->items[i + 1] : before))
            return false;
    }
    return true;
}

/* Keys can follow their object to another parent only if that stretches all ways alike: a turn
 * under an uneven stretch is a shear that changes as it goes. */
static bool can_carry_keys(const Scene *scene, Entity entity, Pose old_under_new)
{
    IdArray keys = {0};
    if (!mat4_is_similarity(pose_matrix(old_under_new)))
        keys_list(scene, entity, &keys);
    bool can = true;
    for (size_t i = 0; i < keys.count; i++) {
        const Key *key = key_get(&scene->world, world_find(&scene->world, keys.items[i]));
        can &= !bytes_starts_with(bytes_of(pool_string(&scene->pool, key->field)), "transform.");
    }
    array_free(&keys);
    return can;
}

/* Puts a new object at `placement`, and `entity` under that, with its own pose as it is. */
static void add_holder(History *history, Entity entity, Pose pose, Placement *placement)
{
    Scene *scene = history->scene;
    Arena arena = {0};
    Pooled name = pool_add_string(&scene->pool,
                                  arena_format(&arena, "%.200s Holder", scene_name(scene, entity)));
    Entity holder = objects_create(history, name, placement);
    objects_set_pose(history, holder, pose);
    edit_set(history, entity, COMPONENT_PARENT, ~(FieldMask)0,
             &(Parent){world_id(&scene->world, holder), 1});
    arena_free(&arena);
}

static bool relink(History *history, const EntityArray *entities, Entity parent, Entity before,
                   Error *error)
{
    const Scene *scene = history->scene;
    Placement placement =
        before
            ? placement_after(history, parent, scene_node(scene, before)->previous, entities->count)
            : placement_last(scene, parent);
    for (size_t i = 0; i < entities->count; i++) {
        Entity entity = entities->items[i];
        Pose pose = transform_get(&scene->world, entity)->pose, old_parent = POSE_IDENTITY;
        bool moves = scene_node(scene, entity)->parent != parent;
        if (moves &&
            objects_pose_under(scene, parent,
                               world_matrix(scene, scene_node(scene, entity)->parent), old_parent,
                               &old_parent) &&
            !can_carry_keys(scene, entity, old_parent)) {
            add_holder(history, entity, old_parent, &placement);
            continue;
        }
        if (moves &&
            !objects_pose_under(scene, parent, objects_rest_matrix(scene, entity), pose, &pose))
            return objects_check_not_flat(scene, parent, error);
        Parent link = placement_take(history, &placement);
        edit_set(history, entity, COMPONENT_PARENT, ~(FieldMask)0, &link);
        objects_set_pose(history, entity, pose);
    }
    return true;
}

typedef struct {
    Entity entity;
    Mat4 world_from_local;
} Shown;

typedef ARRAY(Shown) ShownList;

/* Those in and below `entities` that a clip poses, parents first. */
static ShownList note_posed(const Scene *scene, const EntityArray *entities)
{
    ShownList posed = {0};
    for (size_t i = 0; scene->mixer.posed.count && i < entities->count; i++)
        for (Entity e = entities->items[i]; e; e = scene_next(scene, e, entities->items[i]))
            if (mixer_find(&scene->mixer, e, COMPONENT_TRANSFORM))
                array_push(&posed, (Shown){e, world_matrix(scene, e)});
    return posed;
}

static bool has_moved(const Scene *scene, const Shown *shown)
{
    Mat4 now = world_matrix(scene, shown->entity);
    bool has = false;
    for (int column = 0; column < 4; column++)
        has |= glms_vec4_distance(now.col[column], shown->world_from_local.col[column]) >
               1e-4F * glms_vec4_norm(now.col[column]);
    return has;
}

/* A model's clips are not carried as keys are. A part that has left their reach keeps the pose that
 * it was shown in, and one that has not gets a holder in its old parent's place. */
static void keep_shown(History *history, ShownList *posed)
{
    Scene *scene = history->scene;
    for (size_t i = 0; i < posed->count; i++) {
        const Shown *shown = &posed->items[i];
        scene_update(scene);
        if (!scene_is_present(scene, shown->entity) || !has_moved(scene, shown))
            continue;
        const Node *node = scene_node(scene, shown->entity);
        bool is_posed = mixer_find(&scene->mixer, shown->entity, COMPONENT_TRANSFORM);
        Mat4 wanted = shown->world_from_local, inverse;
        Pose pose = is_posed ? POSE_IDENTITY : transform_get(&scene->world, shown->entity)->pose;
        if (is_posed &&
            mat4_invert_affine(pose_matrix(mixer_local_pose(scene, shown->entity)), &inverse))
            wanted = glms_mat4_mul(wanted, inverse);
        if (!objects_pose_under(scene, node->parent, wanted, pose, &pose))
            continue;
        if (!is_posed) {
            objects_set_pose(history, shown->entity, pose);
        } else if (!is_member(&scene->world, shown->entity)) {
            Placement placement = placement_after(history, node->parent, shown->entity, 1);
            add_holder(history, shown->entity, pose, &placement);
        }
    }
    array_free(posed);
}

bool objects_reparent(History *history, const EntityArray *entities, Entity parent, Entity before,
                      Error *error)
{
    Scene *scene = history->scene;
    parent = parent ? parent : scene_stage_root(scene);
    if (!objects_check_movable(scene, entities, error) ||
        !check_no_cycle(scene, entities, parent, error))
        return false;
    if (before && scene_node(scene, before)->parent != parent)
        return error_set(error, "\"%s\" is not a child of the new parent",
                         scene_name(scene, before));
    for (size_t i = 0; i < entities->count; i++)
        if (!prefab_free_member(history, entities->items[i], error))
            return false;

    HeldPoses held = held_poses_note(scene, entities);
    ShownList posed = note_posed(scene, entities);
    bool ok = relink(history, entities, parent, before, error);
    held_poses_restore(history, &held);
    posed.count = ok ? posed.count : 0;
    keep_shown(history, &posed);
    return ok;
}

/* The middle of the underside, where a thing stands. */
static Vec3 footing_of(const Scene *scene, const EntityArray *entities)
{
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < entities->count; i++)
        bounds = box_union(bounds, measure_rough_bounds(scene, entities->items[i]));
    return box_is_empty(bounds) ? VEC3(0, 0, 0)
                                : VEC3(box_center(bounds).x, bounds.min.y, box_center(bounds).z);
}

Entity objects_group(History *history, const EntityArray *entities, const char *name, Error *error)
{
    Scene *scene = history->scene;
    ASSERT(entities->count);
    if (!objects_check_movable(scene, entities, error))
        return NO_ENTITY;

    Entity first = entities->items[0];
    Entity parent = scene_node(scene, first)->parent;
    Placement placement = placement_after(history, parent, scene_node(scene, first)->previous, 1);
    Pose pose = POSE_IDENTITY;
    Mat4 parent_from_world;
    if (mat4_invert_affine(world_matrix(scene, parent), &parent_from_world))
        pose.position = mat4_point(parent_from_world, footing_of(scene, entities));

    Entity group =
        objects_create(history, name_index_distinct(&scene->names, &scene->pool, name), &placement);
    objects_set_pose(history, group, pose);
    scene_update(scene);
    return objects_reparent(history, entities, group, NO_ENTITY, error) ? group : NO_ENTITY;
}
