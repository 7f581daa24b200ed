#include "scene/model/extract_rigs.h"

bool extract_rig_is_possible(Extractor *extractor, Entity entity)
{
    const Skin *skin = skins_find(&extractor->scene->skins, entity);
    for (uint32_t j = 0; skin && j < skin->mesh.rig->joint_count; j++) {
        if (!skin->joints[j]) {
            warnings_add(extractor->warnings,
                         "\"%s\" has lost some of its joints, so it is written without its skin",
                         scene_name(extractor->scene, entity));
            return false;
        }
    }
    return skin != NULL;
}

/* Whether the mesh's own object has been moved from where it was bound. */
static bool find_shift(const Scene *scene, const Skin *skin, Mat4 *shift)
{
    Mat4 bound = glms_mat4_mul(world_matrix(scene, skin->anchor), skin->mesh.rig->anchor_from_mesh);
    Mat4 now = world_matrix(scene, skin->entity);
    bool has_moved = false;
    for (int column = 0; column < 4; column++)
        has_moved |= glms_vec4_distance(bound.col[column], now.col[column]) >
                     1e-5F * glms_vec4_norm(bound.col[column]);
    if (!skin->anchor || !has_moved || !mat4_invert_affine(bound, &bound))
        return false;
    *shift = glms_mat4_mul(now, bound);
    return true;
}

/* In a file only the joints place a skinned mesh, so the shift goes into their bind matrices. */
static const Mat4 *bind_matrices(Extractor *extractor, const Skin *skin)
{
    const Scene *scene = extractor->scene;
    const Rig *rig = skin->mesh.rig;
    Mat4 shift, inverse;
    if (!rig->joint_count || !find_shift(scene, skin, &shift))
        return rig->joint_from_mesh;
    warnings_add(extractor->warnings,
                 "\"%s\" was moved apart from its joints, so its clips will bend it differently",
                 scene_name(scene, skin->entity));
    Mat4 *matrices =
        arena_copy(extractor->arena, rig->joint_from_mesh, rig->joint_count * sizeof(Mat4));
    for (uint32_t j = 0; j < rig->joint_count; j++) {
        Mat4 joint = world_matrix(scene, skin->joints[j]);
        if (mat4_invert_affine(joint, &inverse))
            matrices[j] =
                glms_mat4_mul(glms_mat4_mul(inverse, shift), glms_mat4_mul(joint, matrices[j]));
    }
    return matrices;
}

void extract_rig(Extractor *extractor, Entity entity)
{
    const Skin *skin = skins_find(&extractor->scene->skins, entity);
    const Rig *source = skin->mesh.rig;
    int32_t *joints = ARENA_NEW(extractor->arena, int32_t, source->joint_count);
    for (uint32_t j = 0; j < source->joint_count; j++) {
        extractor_add_lineage(extractor, skin->joints[j]);
        joints[j] = index_in(&extractor->node_by_entity, skin->joints[j]);
    }
    size_t targets = source->target_count;
    ModelRig rig = {source->joint_count,
                    source->target_count,
                    joints,
                    bind_matrices(extractor, skin),
                    source->palette,
                    index_in(&extractor->node_by_entity, entity),
                    .target_names = (const char **)source->target_names,
                    .weights =
                        arena_copy(extractor->arena, skin->weights, targets * sizeof(float))};
    extractor->meshes.items[extractor->nodes.items[rig.node].mesh].rig =
        arena_copy(extractor->arena, &rig, sizeof rig);
}
