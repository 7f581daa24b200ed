#include "assets/model.h"

#include "base/memory.h"

static uint64_t add_bytes(uint64_t hash, const void *data, size_t size)
{
    return id_derive(hash, data ? bytes_hash((Bytes){data, size}) : 0);
}

static uint64_t add_geometry(uint64_t hash, const Geometry *geometry)
{
    size_t count = geometry->vertex_count;
    hash = add_bytes(hash + geometry->topology, geometry->indices,
                     geometry->index_count * sizeof(uint32_t));
    hash = add_bytes(hash, geometry->positions, count * sizeof(Vec3));
    hash = add_bytes(hash, geometry->normals, count * sizeof(Vec3));
    hash = add_bytes(hash, geometry->tangents, count * sizeof(Vec4));
    hash = add_bytes(hash, geometry->uvs[0], count * sizeof(Vec2));
    hash = add_bytes(hash, geometry->uvs[1], count * sizeof(Vec2));
    return add_bytes(hash, geometry->colors, count * sizeof(Vec4));
}

/* Field by field, since the padding between them may hold anything. */
static uint64_t add_fields(uint64_t hash, const FieldTable *table, const void *value)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        const void *member = field_const_value(field, value);
        hash = field->group ? add_fields(hash, field->group, member)
                            : add_bytes(hash, member, field_size(field));
    }
    return hash;
}

static uint64_t add_name(uint64_t hash, const char *name)
{
    return add_bytes(hash, name, strlen(name));
}

uint64_t model_hash(const Model *model)
{
    uint64_t hash = add_bytes(0, model->parts, model->part_count * sizeof *model->parts);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        const int32_t links[] = {node->parent, node->mesh, node->light, node->lens};
        hash = add_bytes(add_bytes(add_name(hash, node->name), links, sizeof links), &node->pose,
                         sizeof node->pose);
    }
    for (uint32_t i = 0; i < model->mesh_count; i++)
        hash = add_name(hash + model->meshes[i].part_count, model->meshes[i].name);
    for (uint32_t i = 0; i < model->geometry_count; i++)
        hash = add_geometry(hash, &model->geometries[i]);
    for (uint32_t i = 0; i < model->material_count; i++)
        hash = add_fields(add_name(hash, model->materials[i].name), &material_fields,
                          &model->materials[i].values);
    for (uint32_t i = 0; i < model->image_count; i++)
        hash = add_bytes(hash, model->images[i].encoded.bytes.data,
                         model->images[i].encoded.bytes.size);
    for (uint32_t i = 0; i < model->light_count; i++)
        hash = add_fields(hash, &light_fields, &model->lights[i]);
    for (uint32_t i = 0; i < model->lens_count; i++)
        hash = add_fields(hash, &lens_fields, &model->lenses[i]);
    return hash;
}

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
