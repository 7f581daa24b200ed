#include "formats/image/packed_maps.h"

#include "formats/image/derived_maps.h"

static bool is_laid_alike(const TextureMap *a, const TextureMap *b)
{
    return a->uv_set == b->uv_set && glms_vec2_eqv(a->offset, b->offset) &&
           glms_vec2_eqv(a->scale, b->scale) && a->rotation_degrees == b->rotation_degrees;
}

static void pack_map(ExportJob *job, SideFiles *side, ModelMaterial *material, MapKind kind,
                     MapKind host_kind)
{
    TextureMap *map = &material->values.maps[kind], *host = &material->values.maps[host_kind];
    if (!export_has_image(job, map))
        return;
    Id other = export_has_image(job, host) ? host->image : 0;
    Id both = kind == MAP_METALLIC ? derive_metallic_roughness(side, map->image, other, false)
                                   : derive_color_with_opacity(side, other, map->image, false);
    if (other && !is_laid_alike(map, host))
        export_warn(job, "in %s, \"%s\" is laid as \"%s\" is, since they become one picture",
                    material->name, material_map_field(kind)->label,
                    material_map_field(host_kind)->label);
    if (!other)
        *host = *map;
    host->image = both ? both : other;
    map->image = 0;
}

void packed_maps_prepare(ExportJob *job, ImportedModel *packed)
{
    const Model *model = job->model;
    bool has_any = false;
    for (uint32_t i = 0; i < model->material_count; i++)
        for (int kind = GLTF_MAP_COUNT; kind < MAP_COUNT; kind++)
            has_any |= model->materials[i].values.maps[kind].image != 0;
    if (!has_any)
        return;

    SideFiles side;
    ImportHost host = {.codecs = job->codecs};
    side_files_begin(&side, &host, job->file_name, packed);
    for (uint32_t i = 0; i < model->image_count; i++)
        array_push(&side.images, model->images[i]);
    packed->model = *model;
    packed->model.materials =
        arena_copy(&packed->arena, model->materials, model->material_count * sizeof(ModelMaterial));
    for (uint32_t i = 0; i < model->material_count; i++) {
        pack_map(job, &side, &packed->model.materials[i], MAP_METALLIC, MAP_METALLIC_ROUGHNESS);
        pack_map(job, &side, &packed->model.materials[i], MAP_OPACITY, MAP_BASE_COLOR);
    }
    side_files_end(&side);
    for (size_t i = 0; i < packed->warnings.count; i++)
        warnings_add(&job->out.warnings, "%s", packed->warnings.items[i]);
    job->model = &packed->model;
}
