#include "support/models.h"

static uint64_t add_bytes(uint64_t hash, const void *data, size_t size)
{
    return id_derive(hash, data ? bytes_hash((Bytes){data, size}) : 0);
}

static uint64_t add_geometry(uint64_t hash, const Geometry *geometry)
{
    GeometryArrays arrays = geometry_arrays((Geometry *)geometry);
    for (size_t i = 0; i < COUNT_OF(arrays.items); i++)
        hash = add_bytes(hash, *(void **)arrays.items[i].pointer, arrays.items[i].size);
    return hash + geometry->topology;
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

static uint64_t add_clip(uint64_t hash, const ModelClip *clip)
{
    for (const ModelTrack *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        const Curve *curve = &track->curve;
        hash = add_name(hash + (uint32_t)track->node, track->field);
        hash = add_bytes(hash, curve->times, curve->key_count * sizeof(float));
        hash = add_bytes(hash, curve->values, curve_number_count(curve) * sizeof(float));
    }
    return add_name(hash, clip->name);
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
    for (uint32_t i = 0; i < model->clip_count; i++)
        hash = add_clip(hash, &model->clips[i]);
    return hash;
}
