/* Each item gets a hash of its content, and whatever named it then names the first with that hash.
 * Items with different extras are different, and so are those with different names, images aside.
 */
#include "formats/optimise/optimise.h"

static Id hash_text(Id key, const char *text)
{
    return id_derive_bytes(key, text, text ? strlen(text) : 0);
}

static int32_t first_with(IdMap *seen, Id key, uint32_t index)
{
    if (!id_map_get(seen, key))
        id_map_put(seen, key, index + 1);
    return (int32_t)id_map_get(seen, key) - 1;
}

static void merge_images(Model *model)
{
    IdMap seen = {0};
    int32_t *first = NEW(int32_t, model->image_count);
    for (uint32_t i = 0; i < model->image_count; i++) {
        EncodedImage image = model->images[i].encoded;
        Id key = hash_text(image.orientation, model_find_extras(model, EXTRAS_OF_IMAGE, i));
        first[i] = first_with(&seen, id_derive_bytes(key, image.bytes.data, image.bytes.size), i);
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        TextureMap *maps = model->materials[i].values.maps;
        for (int kind = 0; kind < MAP_COUNT; kind++)
            maps[kind].image = maps[kind].image ? (Id)first[maps[kind].image - 1] + 1 : 0;
    }
    memory_free(first);
    id_map_free(&seen);
}

/* Extras and tracks name materials by their places, which must then stay. */
static bool can_move_materials(const Model *model)
{
    bool can = true;
    for (uint32_t i = 0; i < model->extras_count; i++) {
        ExtrasOwner owner = model->extras[i].owner;
        can &= owner != EXTRAS_OF_MATERIAL && owner != EXTRAS_OF_METALLIC_ROUGHNESS &&
               owner < EXTRAS_OF_MAP;
    }
    for (uint32_t c = 0; c < model->clip_count; c++)
        for (uint32_t i = 0; i < model->clips[c].track_count; i++)
            can &= model->clips[c].tracks[i].material == MODEL_NONE;
    return can;
}

static void merge_materials(Model *model, Arena *arena)
{
    IdMap seen = {0};
    int32_t *place_of = ARENA_NEW(arena, int32_t, model->material_count + 1) + 1;
    place_of[MODEL_NONE] = MODEL_NONE;
    for (uint32_t i = 0; i < model->material_count; i++) {
        ModelMaterial material = model->materials[i];
        Id key = fields_hash(hash_text(0, material.name), &material_fields, &material.values);
        for (int kind = 0; kind < MAP_COUNT; kind++)
            key = id_derive(key, material.values.maps[kind].image);
        place_of[i] = first_with(&seen, key, (uint32_t)seen.count);
        model->materials[place_of[i]] = material;
    }
    model->material_count = (uint32_t)seen.count;
    for (ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        part->material = place_of[part->material];
        if (!part->variant_materials)
            continue;
        int32_t *variants = ARENA_NEW(arena, int32_t, model->variant_count);
        for (uint32_t i = 0; i < model->variant_count; i++)
            variants[i] = place_of[part->variant_materials[i]];
        part->variant_materials = variants;
    }
    id_map_free(&seen);
}

/* Instances of one model have the same arrays, which are hashed only once. */
static Id hash_geometry(Geometry geometry, IdMap *known, IdArray *hashes)
{
    GeometryArrays arrays = geometry_arrays(&geometry);
    Id key = geometry.topology;
    for (size_t i = 0; i < COUNT_OF(arrays.items); i++) {
        const void *data = *(const void **)arrays.items[i].pointer;
        Id place = id_derive((uintptr_t)data, arrays.items[i].size);
        size_t number = (size_t)first_with(known, place, (uint32_t)hashes->count);
        if (number == hashes->count)
            array_push(hashes, id_derive_bytes(0, data, arrays.items[i].size));
        ASSERT(hashes->items);
        key = id_derive(key, hashes->items[number]);
    }
    return key;
}

static void merge_geometries(Model *model)
{
    IdMap seen = {0}, known = {0};
    IdArray hashes = {0};
    int32_t *first = NEW(int32_t, model->geometry_count);
    for (uint32_t i = 0; i < model->geometry_count; i++)
        first[i] = first_with(&seen, hash_geometry(model->geometries[i], &known, &hashes), i);
    for (uint32_t i = 0; i < model->part_count; i++)
        model->parts[i].geometry = first[model->parts[i].geometry];
    memory_free(first);
    array_free(&hashes);
    id_map_free(&known);
    id_map_free(&seen);
}

static void merge_meshes(Model *model)
{
    IdMap seen = {0};
    int32_t *first = NEW(int32_t, model->mesh_count);
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const ModelMesh *mesh = &model->meshes[i];
        Id key = hash_text(hash_text(mesh->rig ? i + 1 : 0, mesh->name),
                           model_find_extras(model, EXTRAS_OF_MESH, i));
        for (uint32_t p = mesh->first_part; p < mesh->first_part + mesh->part_count; p++) {
            const ModelPart *part = &model->parts[p];
            key = id_derive(id_derive(key, (Id)part->geometry), (Id)part->material);
            key = id_derive_bytes(key, part->variant_materials,
                                  model->variant_count * sizeof(int32_t));
            key = hash_text(key, model_find_extras(model, EXTRAS_OF_PART, p));
        }
        first[i] = first_with(&seen, key, i);
    }
    for (ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++)
        node->mesh = node->mesh == MODEL_NONE ? MODEL_NONE : first[node->mesh];
    memory_free(first);
    id_map_free(&seen);
}

void optimise_duplicates(ExportJob *job, Model *model)
{
    merge_images(model);
    if (can_move_materials(model))
        merge_materials(model, &job->arena);
    merge_geometries(model);
    merge_meshes(model);
}
