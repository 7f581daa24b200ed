#include "edit/prefab/held_poses.h"

#include "edit/objects.h"

/* 0 if it copies none of them. */
static uint32_t depth_below(const World *world, Entity member, const IdMap *sources)
{
    uint32_t depth = 1;
    for (Entity source = member; (source = instances_source(world, source)); depth++)
        if (id_map_get(sources, source))
            return depth;
    return 0;
}

static int compare_depths(const void *a, const void *b)
{
    return (int)((const HeldPose *)a)->depth - (int)((const HeldPose *)b)->depth;
}

HeldPoses held_poses_note(const Scene *scene, const EntityArray *moving)
{
    const World *world = &scene->world;
    HeldPoses held = {0};
    if (scene_stage(scene) == SCENE_DOCUMENT || scene->instances.blocked_count)
        return held;
    IdMap sources = {0};
    for (size_t i = 0; i < moving->count; i++)
        id_map_put(&sources, moving->items[i], 1);
    for (Query q = world_query(world, COMPONENT_OVERRIDES); query_next(&q);) {
        bool is_posed = ((const Overrides *)q.value)->fields[COMPONENT_TRANSFORM];
        uint32_t depth = is_posed ? depth_below(world, q.entity, &sources) : 0;
        if (depth)
            array_push(&held, (HeldPose){depth, q.entity, world_matrix(scene, q.entity)});
    }
    id_map_free(&sources);
    array_sort(&held, compare_depths);
    return held;
}

void held_poses_restore(History *history, HeldPoses *held)
{
    Scene *scene = history->scene;
    for (size_t i = 0; i < held->count; i++) {
        const HeldPose *one = &held->items[i];
        if (i == 0 || one->depth != one[-1].depth) /* outer copies inherit from inner ones */
            scene_update(scene);
        const Transform *transform = transform_get(&scene->world, one->member);
        Pose pose;
        if (transform && objects_pose_under(scene, scene_node(scene, one->member)->parent,
                                            one->world_from_local, transform->pose, &pose))
            objects_set_pose(history, one->member, pose);
    }
    array_free(held);
}
