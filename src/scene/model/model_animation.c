#include "scene/model/model_animation.h"

static const Rig *make_rig(const ModelRig *source, Id root, const Model *model,
                           InstalledModel *installed)
{
    const Id *ids = installed->nodes.items;
    Rig *rig = ARENA_NEW(&installed->arena, Rig, 1);
    Id *joints = ARENA_NEW(&installed->arena, Id, source->joint_count);
    *rig = (Rig){source->joint_count,     source->target_count, joints,
                 source->joint_from_mesh, source->palette,      .anchor_from_mesh = MAT4_IDENTITY,
                 source->target_names,    source->weights};
    for (uint32_t j = 0; j < source->joint_count; j++)
        joints[j] = source->joints[j] == MODEL_NONE ? RIG_NO_JOINT
                                                    : ids[source->joints[j]] - ids[source->node];
    if (source->joint_count && !source->ignores_node) {
        const ModelNode *node = &model->nodes[source->node];
        rig->anchor = (node->parent == MODEL_NONE ? root : ids[node->parent]) - ids[source->node];
        rig->anchor_from_mesh = pose_matrix(node->pose);
    }
    return rig;
}

static Clip make_clip(Scene *scene, const ModelClip *source, Id id, InstalledModel *installed)
{
    Track *tracks = ARENA_NEW(&installed->arena, Track, source->track_count);
    for (uint32_t i = 0; i < source->track_count; i++) {
        const ModelTrack *track = &source->tracks[i];
        Id target = track->node == MODEL_NONE ? installed->worn_materials[track->material]
                                              : installed->nodes.items[track->node];
        bool is_known = track_init(&tracks[i], target, track->field, &(Error){0});
        ASSERT(is_known);
        tracks[i].curve = track->curve;
    }
    return (Clip){id, pool_add_string(&scene->pool, source->name), source->duration, tracks,
                  source->track_count};
}

void model_install_animation(Scene *scene, Id id, const Model *model, InstalledModel *installed)
{
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        if (!model->meshes[i].rig)
            continue;
        Mesh mesh = *library_find_mesh(&scene->library, installed->meshes.items[i]);
        mesh.rig = make_rig(model->meshes[i].rig, id, model, installed);
        library_set_mesh(&scene->library, &mesh);
    }
    for (uint32_t i = 0; i < model->clip_count; i++)
        clips_add(&scene->clips, make_clip(scene, &model->clips[i], id, installed));
    if (model->clip_count)
        world_put(&scene->world, world_find(&scene->world, id), COMPONENT_ANIMATION,
                  animation_fields.defaults);
}
