#include "scene/model/model_parts.h"

Id part_default_key(PartKind kind, const char *name, uint32_t earlier)
{
    return id_derive(id_derive(kind, bytes_hash(bytes_of(name))), earlier);
}

Id part_next_key(IdMap *counts, PartKind kind, const char *name)
{
    Id first = part_default_key(kind, name, 0);
    uint32_t earlier = id_map_get(counts, first);
    id_map_put(counts, first, earlier + 1);
    return earlier ? part_default_key(kind, name, earlier) : first;
}

/* A reader calls a nameless part "Node 7" after its place in the file, which says nothing. */
static uint32_t hash_name(const char *name)
{
    static const char *const invented[] = {"Node ",  "Mesh ",  "Material ",
                                           "Image ", "Light ", "Camera "};
    Bytes text = bytes_of(name);
    for (size_t i = 0; i < COUNT_OF(invented); i++) {
        size_t size = strlen(invented[i]);
        if (bytes_starts_with(text, invented[i]) && !name[size + strspn(name + size, "0123456789")])
            return 0;
    }
    return (uint32_t)bytes_hash(text);
}

static uint32_t mix(uint32_t hash, uint64_t value)
{
    return (uint32_t)id_scramble(id_scramble(hash + 1ULL) + value);
}

/* Rounded, since two exports of a thing, or two hosts that read one, differ in the last digits. */
static uint32_t mix_numbers(uint32_t hash, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double steps = fmax(-1e18, fmin(numbers[i] * 4096.0, 1e18));
        hash = mix(hash, (uint64_t)(int64_t)floor(steps + 0.5));
    }
    return hash;
}

static uint32_t mix_pose(uint32_t hash, const Pose *pose)
{
    hash = mix_numbers(hash, pose->position.raw, 3);
    hash = mix_numbers(hash, pose->rotation.raw, 4);
    return mix_numbers(hash, pose->scale.raw, 3);
}

typedef struct {
    uint32_t shape, place;
} GeometryTraits;

/* The shape depends neither on where it lies nor on the order of its vertices. Their mean tells a
 * thing from its mirror image. */
static GeometryTraits describe_geometry(const Geometry *geometry)
{
    Vec3 center = box_center(geometry->bounds);
    Vec3 size = glms_vec3_sub(geometry->bounds.max, geometry->bounds.min);
    double sum[3] = {0};
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += geometry->positions[i].raw[axis];
    float mean[3];
    for (int axis = 0; axis < 3; axis++)
        mean[axis] = (float)(sum[axis] / MAX(geometry->vertex_count, 1) - center.raw[axis]);
    return (GeometryTraits){mix_numbers(mix_numbers(geometry->index_count, size.raw, 3), mean, 3),
                            mix_numbers(0, center.raw, 3)};
}

static uint32_t *add_part(PartList *list, const char *name, int32_t owner_index)
{
    array_push(list, (PartIdentity){.traits = {hash_name(name)}, name, owner_index});
    list->live_count = list->count;
    return array_last(list).traits;
}

static void describe_images(const Model *model, ModelParts *parts)
{
    enum { SAMPLE_SIZE = 4096 };
    for (uint32_t i = 0; i < model->image_count; i++) {
        Bytes bytes = model->images[i].encoded.bytes;
        Bytes sample = bytes_slice(bytes, bytes.size / 2, MIN(bytes.size / 2, SAMPLE_SIZE));
        add_part(&parts->lists[PART_IMAGE], model->images[i].name, MODEL_NONE)[TRAIT_SHAPE] =
            mix((uint32_t)bytes.size, bytes_hash(sample));
    }
}

static void describe_materials(const Model *model, ModelParts *parts)
{
    for (uint32_t i = 0; i < model->material_count; i++) {
        const Material *values = &model->materials[i].values;
        uint32_t *traits =
            add_part(&parts->lists[PART_MATERIAL], model->materials[i].name, MODEL_NONE);
        const float finish[] = {values->metallic, values->roughness, values->transmission};
        uint32_t shape = mix_numbers(0, values->base_color.raw, 4);
        shape = mix_numbers(mix_numbers(shape, values->emissive.raw, 3), finish, COUNT_OF(finish));
        for (uint32_t map = 0; map < MAP_COUNT; map++) {
            if (!values->maps[map].image)
                continue;
            uint32_t *image = parts->lists[PART_IMAGE].items[values->maps[map].image - 1].traits;
            shape = mix(shape, image[TRAIT_SHAPE]);
            image[TRAIT_PLACE] += mix(traits[TRAIT_NAME], map);
        }
        traits[TRAIT_SHAPE] = shape;
    }
}

/* Traits that gather from several parts are sums, so that the order of those does not count. */
static void describe_slot(ModelParts *parts, uint32_t mesh_index, int32_t material_index,
                          GeometryTraits geometry)
{
    PartIdentity *mesh = &parts->lists[PART_MESH].items[mesh_index];
    uint32_t *slot = add_part(&parts->lists[PART_SLOT], mesh->name, (int32_t)mesh_index);
    uint32_t covered = mix(geometry.shape, geometry.place);
    slot[TRAIT_NAME] = 0;
    slot[TRAIT_SHAPE] = geometry.shape;
    slot[TRAIT_PLACE] = geometry.place;
    mesh->traits[TRAIT_SHAPE] += covered;
    if (material_index == MODEL_NONE)
        return;
    uint32_t *material = parts->lists[PART_MATERIAL].items[material_index].traits;
    slot[TRAIT_NAME] = material[TRAIT_NAME];
    slot[TRAIT_LABEL] = material[TRAIT_SHAPE];
    mesh->traits[TRAIT_LABEL] += material[TRAIT_NAME];
    material[TRAIT_PLACE] += covered;
    material[TRAIT_LABEL] += mesh->traits[TRAIT_NAME];
}

static void describe_meshes(const Model *model, ModelParts *parts)
{
    GeometryTraits *geometries = NEW(GeometryTraits, model->geometry_count);
    for (uint32_t i = 0; i < model->geometry_count; i++)
        geometries[i] = describe_geometry(&model->geometries[i]);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const ModelMesh *mesh = &model->meshes[i];
        add_part(&parts->lists[PART_MESH], mesh->name, MODEL_NONE);
        for (uint32_t k = mesh->first_part; k < mesh->first_part + mesh->part_count; k++)
            describe_slot(parts, i, model->parts[k].material, geometries[model->parts[k].geometry]);
    }
    memory_free(geometries);

    /* One name stands for all of its nodes, however many there come to be. */
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (node->mesh == MODEL_NONE)
            continue;
        ASSERT((uint32_t)node->mesh < model->mesh_count);
        uint32_t *mesh = parts->lists[PART_MESH].items[node->mesh].traits;
        mesh[TRAIT_PLACE] = MAX(mesh[TRAIT_PLACE], hash_name(node->name));
    }
}

static void describe_nodes(const Model *model, ModelParts *parts)
{
    PartList *nodes = &parts->lists[PART_NODE];
    array_reserve(nodes, model->node_count);
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        uint32_t *traits = add_part(nodes, node->name, node->parent);
        if (node->is_numbered_copy)
            traits[TRAIT_NAME] = 0;
        traits[TRAIT_SHAPE] = (node->light != MODEL_NONE) + 2 * (node->lens != MODEL_NONE);
        traits[TRAIT_PLACE] = mix_pose(0, &node->pose);
        if (node->mesh == MODEL_NONE)
            continue;

        /* In an OBJ all poses are the same, and the vertices say where a thing is. */
        const ModelMesh *source = &model->meshes[node->mesh];
        const uint32_t *mesh = parts->lists[PART_MESH].items[node->mesh].traits;
        Box bounds = BOX_EMPTY;
        for (uint32_t k = source->first_part; k < source->first_part + source->part_count; k++)
            bounds = box_union(bounds, model->geometries[model->parts[k].geometry].bounds);
        traits[TRAIT_SHAPE] += mesh[TRAIT_SHAPE];
        traits[TRAIT_PLACE] = mix_numbers(traits[TRAIT_PLACE], box_center(bounds).raw, 3);
        traits[TRAIT_LABEL] = mix(mesh[TRAIT_NAME], mesh[TRAIT_LABEL]);
    }
    for (size_t i = nodes->count; i--;) {
        const PartIdentity *child = &nodes->items[i];
        if (child->owner_index != MODEL_NONE)
            nodes->items[child->owner_index].traits[TRAIT_SHAPE] +=
                mix(mix(child->traits[TRAIT_NAME], child->traits[TRAIT_SHAPE]),
                    child->traits[TRAIT_PLACE]);
    }
}

uint64_t model_outline(const Model *model)
{
    uint64_t hash = 1;
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        uint32_t held = node->mesh == MODEL_NONE ? 0 : (uint32_t)node->mesh + 1;
        hash = id_derive(hash + mix_numbers(held, node->pose.position.raw, 3),
                         bytes_hash(bytes_of(node->name)) + (uint32_t)node->parent);
    }
    for (uint32_t i = 0; i < model->geometry_count; i++)
        hash = id_derive(hash, mix_numbers(model->geometries[i].index_count,
                                           model->geometries[i].bounds.max.raw, 3));
    return hash;
}

ModelParts model_parts_describe(const Model *model, bool includes_nodes)
{
    ModelParts parts = {.outline = model_outline(model)};
    describe_images(model, &parts);
    describe_materials(model, &parts);
    describe_meshes(model, &parts);
    if (includes_nodes)
        describe_nodes(model, &parts);
    return parts;
}

void model_parts_free(ModelParts *parts)
{
    for (PartKind kind = PART_NODE; kind < PART_KIND_END; kind++)
        array_free(&parts->lists[kind]);
    *parts = (ModelParts){0};
}
