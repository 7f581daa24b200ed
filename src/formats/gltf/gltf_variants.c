#include "formats/gltf/gltf_variants.h"

#include "formats/names.h"

void gltf_read_variant_names(Gltf *gltf)
{
    const Json *extension = gltf_extension(gltf, gltf->document->root, "KHR_materials_variants");
    const Json *variants = gltf_member(gltf, extension, "variants", JSON_ARRAY);
    Model *model = gltf->model;
    model->variant_count = (uint32_t)json_length(variants);
    model->variant_names = ARENA_NEW(gltf->arena, const char *, model->variant_count);
    UniqueNames names = {0};
    for (uint32_t i = 0; i < model->variant_count; i++) {
        const char *name = gltf_name(gltf, json_at(variants, i));
        name = unique_name(&names, name ? name : arena_format(&gltf->scratch, "Variant %u", i + 1));
        model->variant_names[i] = arena_string(gltf->arena, bytes_of(name));
    }
    unique_names_free(&names);
}

const int32_t *gltf_read_variant_materials(Gltf *gltf, const Json *primitive)
{
    const Json *extension = gltf_extension(gltf, primitive, "KHR_materials_variants");
    const Json *mappings = gltf_member(gltf, extension, "mappings", JSON_ARRAY);
    uint32_t count = gltf->model->variant_count;
    if (!mappings || !count || !gltf_spend(gltf, mappings, (uint64_t)count * sizeof(Id)))
        return NULL;
    int32_t *materials = ARENA_NEW(gltf->arena, int32_t, count);
    for (uint32_t i = 0; i < count; i++)
        materials[i] = MODEL_NONE;
    for (size_t i = 0; i < json_length(mappings); i++) {
        int32_t material = gltf_index(gltf, json_at(mappings, i), "material", GLTF_MATERIALS);
        const Json *variants = gltf_member(gltf, json_at(mappings, i), "variants", JSON_ARRAY);
        for (size_t k = 0; k < json_length(variants); k++) {
            double variant = json_number_or(json_at(variants, k), -1);
            if (variant >= 0 && variant < count)
                materials[(uint32_t)variant] = material;
            else
                gltf_note_fault(gltf, json_at(variants, k),
                                "there is no such variant; the file has %u", count);
        }
    }
    return materials;
}
