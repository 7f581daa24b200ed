#include "assets/model.h"

#include "base/array.h"
#include "base/memory.h"

#include <stdlib.h>

static int compare_extras(const void *first, const void *second)
{
    const ModelExtras *a = first, *b = second;
    return a->owner != b->owner ? (int)a->owner - (int)b->owner
                                : (a->index > b->index) - (a->index < b->index);
}

void model_sort_extras(Model *model)
{
    array_sort_items(model->extras, model->extras_count, sizeof *model->extras, compare_extras);
}

const char *model_find_extras(const Model *model, ExtrasOwner owner, uint32_t index)
{
    if (!model->extras_count)
        return NULL;
    const ModelExtras *found = bsearch(&(ModelExtras){owner, index}, model->extras,
                                       model->extras_count, sizeof *found, compare_extras);
    return found ? found->json : NULL;
}

bool model_is_still(const Model *model)
{
    for (uint32_t i = 0; i < model->mesh_count; i++)
        if (model->meshes[i].rig)
            return false;
    return !model->clip_count;
}

static Box find_bounds(const Model *model, bool is_exact)
{
    Box bounds = BOX_EMPTY;
    Mat4 *model_from_node = NEW(Mat4, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        model_from_node[i] = pose_matrix(node->pose);
        if (node->parent != MODEL_NONE)
            model_from_node[i] = glms_mat4_mul(model_from_node[node->parent], model_from_node[i]);
        if (node->mesh == MODEL_NONE || node->scene)
            continue;
        const ModelMesh *mesh = &model->meshes[node->mesh];
        for (uint32_t part = mesh->first_part; part < mesh->first_part + mesh->part_count; part++) {
            const Geometry *own = &model->geometries[model->parts[part].geometry];
            bounds = box_union(bounds, is_exact ? geometry_bounds_under(own, model_from_node[i])
                                                : box_transform(own->bounds, model_from_node[i]));
        }
    }
    memory_free(model_from_node);
    return bounds;
}

Box model_rough_bounds(const Model *model)
{
    return find_bounds(model, false);
}

Box model_exact_bounds(const Model *model)
{
    return find_bounds(model, true);
}
