#include "formats/optimise/optimise.h"

#include "assets/mesh_edits/vertices.h"
#include "formats/file_types.h"
#include "formats/optimise/simplify.h"
#include "formats/optimise/weld.h"

/* What the materials that a geometry is drawn with need of it. */
typedef struct {
    bool is_used, is_lit, has_tangent_space;
    int uv_set_count;
} Needs;

static void note_needs(const Model *model, int32_t index, Needs *needs)
{
    const Material *material =
        index == MODEL_NONE ? &material_defaults : &model->materials[index].values;
    needs->is_used = true;
    needs->is_lit |= !material->unlit;
    needs->has_tangent_space |= material->maps[MAP_NORMAL].image ||
                                material->maps[MAP_CLEARCOAT_NORMAL].image ||
                                material->anisotropy > 0;
    if (material->anisotropy > 0)
        needs->uv_set_count = MAX(needs->uv_set_count, 1);
    for (int kind = 0; kind < MAP_COUNT; kind++)
        if (material->maps[kind].image)
            needs->uv_set_count = MAX(needs->uv_set_count, material->maps[kind].uv_set + 1);
}

static Needs *find_needs(const Model *model, Arena *arena)
{
    Needs *needs = ARENA_NEW(arena, Needs, model->geometry_count);
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        note_needs(model, part->material, &needs[part->geometry]);
        for (uint32_t i = 0; part->variant_materials && i < model->variant_count; i++)
            if (part->variant_materials[i] != MODEL_NONE)
                note_needs(model, part->variant_materials[i], &needs[part->geometry]);
    }
    return needs;
}

static bool is_all_white(const Geometry *geometry)
{
    for (uint32_t v = 0; v < geometry->vertex_count; v++)
        if (glms_vec4_min(geometry->colors[v]) < 0.998F)
            return false;
    return true;
}

/* A game may want them for a lightmap or a shader of its own, so only compressing drops them. */
static void drop_unused_attributes(ExportJob *job, Geometry *geometry, Needs needs)
{
    for (int set = needs.uv_set_count; set < UV_SET_COUNT; set++) {
        if (geometry->uvs[set] && !export_is_page(job->file_name))
            export_warn(job, "the UVs that no texture uses are left out");
        geometry->uvs[set] = NULL;
    }
    if (!needs.has_tangent_space)
        geometry->tangents = geometry->deformable.tangents = NULL;
    if (!needs.is_lit)
        geometry->normals = geometry->deformable.normals = NULL;
    if (geometry->colors && is_all_white(geometry))
        geometry->colors = NULL;
}

static void weld_and_order(ExportJob *job, Geometry *geometry)
{
    bool is_rounded = job->options.compression != COMPRESS_NONE;
    uint32_t *firsts = weld_find_firsts(geometry, is_rounded ? WELD_ROUNDED : WELD_EXACT);
    uint32_t *indices = NEW(uint32_t, geometry->index_count);
    uint32_t count = weld_indices(geometry, firsts, indices);
    if (count && geometry->topology == TOPOLOGY_TRIANGLES)
        job->codecs->encoders->order_triangles(indices, count, geometry->vertex_count);
    if (count) /* a mesh of nothing but slivers stays a mesh */
        *geometry = vertices_compact(geometry, indices, count, &job->arena);
    memory_free(indices);
    memory_free(firsts);
}

uint32_t *count_geometry_uses(const Model *model, Arena *arena)
{
    uint32_t *uses = ARENA_NEW(arena, uint32_t, model->geometry_count);
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++) {
        const ModelMesh *mesh = node->mesh == MODEL_NONE ? NULL : &model->meshes[node->mesh];
        for (uint32_t i = 0; mesh && !node->scene && i < mesh->part_count; i++)
            uses[model->parts[mesh->first_part + i].geometry]++;
    }
    return uses;
}

static void simplify(ExportJob *job, Model *model)
{
    float wanted = job->options.ratio;
    float reached = simplify_geometries(model->geometries, model->geometry_count,
                                        count_geometry_uses(model, &job->arena), wanted,
                                        job->codecs->encoders, &job->arena);
    if (reached > 1.1F * wanted)
        export_warn(job,
                    "%.3g%% of the triangles are left, not %.3g%%: with fewer, its shapes, seams "
                    "or borders would be lost",
                    100 * reached, 100 * wanted);
}

void optimise_geometry(ExportJob *job, Model *model)
{
    const Needs *needs = find_needs(model, &job->arena);
    for (uint32_t i = 0; job->options.compression != COMPRESS_NONE && i < model->geometry_count;
         i++)
        if (needs[i].is_used)
            drop_unused_attributes(job, &model->geometries[i], needs[i]);
    if (job->options.ratio < 1)
        simplify(job, model);
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        if (needs[i].is_used)
            weld_and_order(job, &model->geometries[i]);
        export_report_progress(job, 0.1F, 0.3F, i + 1, model->geometry_count);
    }
}
