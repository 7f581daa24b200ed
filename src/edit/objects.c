#include "edit/objects.h"

#include "edit/animation/keying.h"
#include "edit/subtree.h"
#include "math/angles.h"
#include "scene/measure.h"

Entity objects_create(History *history, Pooled name, Placement *placement)
{
    Record record;
    record_init_object(&record, id_generate(&history->scene->ids));
    record_set_home(&record, placement->home);
    record.values.inherited.name.text = name;
    record.values.parent = placement_take(history, placement);
    return edit_write(history, &record);
}

void objects_set_pose(History *history, Entity entity, Pose pose)
{
    Transform transform = *transform_get(&history->scene->world, entity);
    Pose before = transform.pose;
    FieldMask fields = transform_set_pose(&transform, pose);
    edit_set(history, entity, COMPONENT_TRANSFORM, fields, &transform);
    if (fields)
        keys_carry(history, entity, before, transform.pose);
}

void objects_move(History *history, Entity entity, Pose pose)
{
    const Scene *scene = history->scene;
    if (history_has_created(history, world_id(&scene->world, entity))) {
        objects_set_pose(history, entity, pose);
        return;
    }
    Transform transform = *(const Transform *)scene_shown(scene, entity, COMPONENT_TRANSFORM);
    FieldMask fields = transform_set_pose(&transform, pose);
    keying_set(history, entity, COMPONENT_TRANSFORM, fields, &transform);
}

Mat4 objects_rest_matrix(const Scene *scene, Entity entity)
{
    return glms_mat4_mul(world_matrix(scene, scene_node(scene, entity)->parent),
                         pose_matrix(transform_get(&scene->world, entity)->pose));
}

bool objects_pose_under(const Scene *scene, Entity parent, Mat4 world_from_local, Pose previous,
                        Pose *pose)
{
    return pose_under(world_matrix(scene, parent), world_from_local, previous, pose);
}

Pose objects_world_pose(const Scene *scene, Entity entity)
{
    Pose pose = transform_get(&scene->world, entity)->pose;
    pose_under(MAT4_IDENTITY, objects_rest_matrix(scene, entity), pose, &pose);
    return pose;
}

bool objects_offsets_stretch(const Scene *scene, Entity entity)
{
    Mat4 world_from_parent = world_matrix(scene, scene_node(scene, entity)->parent);
    return pose_has_shear(&transform_get(&scene->world, entity)->pose) &&
           !mat4_is_similarity(world_from_parent) && !mat4_is_flat(world_from_parent);
}

/* A view depends only on the Z axis and on the plane of Y and Z, and any parent maps lines to lines
 * and planes to planes. So the two views can be matched in the parent's space, by a rotation. */
void objects_aim(History *history, Entity entity, Mat4 world_from_view)
{
    const Scene *scene = history->scene;
    Pose pose = scene_shown_pose(scene, entity);
    Pose wanted;
    if (!objects_pose_under(scene, scene_node(scene, entity)->parent, world_from_view, pose,
                            &wanted))
        return;
    Pose unturned = {.rotation = QUAT_IDENTITY, .scale = pose.scale, .shear = pose.shear};
    Quat rotation = glms_quat_mul(mat4_view_rotation(pose_matrix(wanted)),
                                  glms_quat_conjugate(mat4_view_rotation(pose_matrix(unturned))));
    pose.position = wanted.position;
    pose.rotation = quat_same_rotation(rotation, pose.rotation) ? pose.rotation : rotation;
    objects_move(history, entity, pose);
}

bool objects_check_not_flat(const Scene *scene, Entity parent, Error *error)
{
    if (!mat4_is_flat(world_matrix(scene, parent)))
        return true;
    while (mat4_is_flat(world_matrix(scene, scene_node(scene, parent)->parent)))
        parent = scene_node(scene, parent)->parent;
    return error_set(error, "\"%s\" has a scale of zero, so nothing under it can be put in place",
                     scene_name(scene, parent));
}

bool objects_check_movable(const Scene *scene, const EntityArray *entities, Error *error)
{
    for (size_t i = 0; i < entities->count; i++)
        if (is_prefab_root(&scene->world, entities->items[i]))
            return error_set(
                error,
                "\"%s\" is the root of the prefab being edited, and must stay as its one root",
                scene_name(scene, entities->items[i]));
    return true;
}

bool objects_delete(History *history, const EntityArray *entities, Error *error)
{
    const Scene *scene = history->scene;
    if (!objects_check_movable(scene, entities, error))
        return false;

    /* Members whose instance survives cannot go; everything else in the subtrees does. */
    Subtrees subtrees = subtrees_find(scene, entities);
    IdArray doomed = {0};
    for (size_t i = 0; i < subtrees.recorded.count; i++) {
        Entity entity = subtrees.recorded.items[i];
        if (!subtrees_is_borrowed(scene, &subtrees, entity))
            array_push(&doomed, world_id(&scene->world, entity));
    }
    for (size_t i = 0; scene->clips.all.count && i < entities->count; i++) {
        Entity root = entities->items[i];
        for (Entity e = root; e; e = hierarchy_next(&scene->hierarchy, e, root))
            if (!subtrees_is_borrowed(scene, &subtrees, e))
                keys_list(scene, e, &doomed);
    }
    for (size_t i = 0; i < entities->count; i++)
        if (is_member(&scene->world, entities->items[i]))
            edit_set(history, entities->items[i], COMPONENT_ENABLED, 1, &(Enabled){false});
    for (size_t i = 0; i < doomed.count; i++)
        edit_destroy(history, doomed.items[i]);
    array_free(&doomed);
    subtrees_free(&subtrees);
    return true;
}

bool objects_duplicate(History *history, const EntityArray *entities, EntityArray *copies,
                       Error *error)
{
    Scene *scene = history->scene;
    RecordList records = {0};
    bool ok = objects_check_movable(scene, entities, error);
    for (size_t i = 0; ok && i < entities->count; i++) {
        Entity entity = entities->items[i];
        records.size = 0;
        subtrees_copy_with_keys(scene, &(EntityArray){&entity, 1}, &records);
        Placement placement =
            placement_after(history, scene_node(scene, entity)->parent, entity, 1);
        subtrees_paste(history, &records, &placement, copies);
        ok = objects_check_room(scene, 0, error);
    }
    buffer_free(&records);
    return ok;
}

bool objects_check_room(const Scene *scene, uint64_t more, Error *error)
{
    /* With all that is derived from it, its undo step, and the copying while arrays grow. */
    enum { BYTES_PER_OBJECT = 500, SPARE_BYTES = 64 << 20 };
    if (world_count(&scene->world) + more > SCENE_MAX_ENTITIES)
        return error_set(error, "the scene would pass the limit of %d objects", SCENE_MAX_ENTITIES);
    if (more && !memory_is_available(SPARE_BYTES + (size_t)more * BYTES_PER_OBJECT))
        return error_set(error, "there is not enough memory left for it");
    return true;
}
