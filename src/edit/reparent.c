#include "edit/reparent.h"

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
        Pose pose = transform_get(&scene->world, entity)->pose;
        if (scene_node(scene, entity)->parent != parent &&
            !objects_pose_under(scene, parent, objects_rest_matrix(scene, entity), pose, &pose))
            return objects_check_not_flat(scene, parent, error);
        Parent link = placement_take(history, &placement);
        edit_set(history, entity, COMPONENT_PARENT, ~(FieldMask)0, &link);
        objects_set_pose(history, entity, pose);
    }
    return true;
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
    bool ok = relink(history, entities, parent, before, error);
    held_poses_restore(history, &held);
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
