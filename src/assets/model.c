#include "assets/model.h"

#include "base/memory.h"

Box model_rough_bounds(const Model *model)
{
    Box bounds = BOX_EMPTY;
    Mat4 *model_from_node = NEW(Mat4, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        model_from_node[i] = pose_matrix(node->pose);
        if (node->parent != MODEL_NONE)
            model_from_node[i] = glms_mat4_mul(model_from_node[node->parent], model_from_node[i]);
        if (node->mesh == MODEL_NONE)
            continue;
        const ModelMesh *mesh = &model->meshes[node->mesh];
        for (uint32_t part = mesh->first_part; part < mesh->first_part + mesh->part_count; part++) {
            Box own = model->geometries[model->parts[part].geometry].bounds;
            bounds = box_union(bounds, box_transform(own, model_from_node[i]));
        }
    }
    memory_free(model_from_node);
    return bounds;
}
