#include "formats/mesh/flatten.h"

#include "formats/limits.h"
#include "math/srgb.h"

NodePlace *flatten_places(ExportJob *job)
{
    const Model *model = job->model;
    NodePlace *places = ARENA_NEW(&job->arena, NodePlace, model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const ModelNode *node = &model->nodes[i];
        NodePlace above =
            node->parent == MODEL_NONE ? (NodePlace){MAT4_IDENTITY} : places[node->parent];
        places[i] = (NodePlace){
            pose_matrix_under(above.world_from_local, &node->pose),
            dvec3_transform(above.world_from_local, above.origin, pose_position(&node->pose))};
    }
    return places;
}

/* Its bounds would not do, as they leave out the vertices that no index names. */
static bool has_finite_positions(const Geometry *geometry, Mat4 world_from_local)
{
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        if (!floats_are_finite(mat4_point(world_from_local, geometry->positions[i]).raw, 3))
            return false;
    return true;
}

static void place_mesh(const Model *model, const ModelNode *node, NodePlace place, Flattened *flat)
{
    const ModelMesh *mesh = &model->meshes[node->mesh];
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        ModelPart part = model->parts[mesh->first_part + i];
        const Geometry *geometry = &model->geometries[part.geometry];
        flat->parts[flat->part_count++] =
            (PlacedPart){geometry,
                         part.material == MODEL_NONE ? &material_defaults
                                                     : &model->materials[part.material].values,
                         place.world_from_local, place.origin, node->name};
        flat->has_far_part |= dvec3_is_far(place.origin);
        flat->vertex_count += geometry->vertex_count;
        flat->triangle_count += geometry_triangle_count(geometry);
    }
}

bool flatten(ExportJob *job, size_t vertex_size, size_t triangle_size, Flattened *flat,
             Error *error)
{
    const Model *model = job->model;
    uint64_t count = 0;
    for (const ModelNode *node = model->nodes; node < model->nodes + model->node_count; node++)
        count += node->mesh == MODEL_NONE ? 0 : model->meshes[node->mesh].part_count;
    if (count == 0)
        return error_set(error, "there are no meshes, and this format holds nothing else");

    bool fits = count * sizeof(PlacedPart) <= LIMIT_FILE_SIZE;
    *flat = (Flattened){ARENA_NEW(&job->arena, PlacedPart, fits ? (size_t)count : 0)};
    const NodePlace *places = flatten_places(job);
    for (uint32_t i = 0; fits && i < model->node_count; i++)
        if (model->nodes[i].mesh != MODEL_NONE)
            place_mesh(model, &model->nodes[i], places[i], flat);
    if (!fits ||
        flat->vertex_count * vertex_size + flat->triangle_count * triangle_size > LIMIT_FILE_SIZE)
        return error_set(error, "it would pass the limit of %llu MB; a GLB shares its meshes",
                         (unsigned long long)(LIMIT_FILE_SIZE / MEGABYTE));
    for (const PlacedPart *part = flat->parts; part < flat->parts + flat->part_count; part++)
        if (!has_finite_positions(part->geometry, part->world_from_local))
            return error_set(error, "%s lies too far away for its positions to be written",
                             part->name);
    return true;
}

Vec2 flatten_uv(const Geometry *geometry, const TextureMap *map, uint32_t vertex)
{
    const Vec2 *uvs = geometry->uvs[map->uv_set];
    Vec2 uv = glms_vec2_mul(uvs ? uvs[vertex] : VEC2(0, 0), map->scale);
    uv = glms_vec2_add(glms_vec2_rotate(uv, -glm_rad(map->rotation_degrees)), map->offset);
    return floats_are_finite(uv.raw, 2) ? VEC2(uv.x, 1 - uv.y) : VEC2(0, 0);
}

uint32_t flatten_color(const Geometry *geometry, const Material *material, uint32_t vertex)
{
    Vec4 color = material->base_color;
    if (geometry && geometry->colors)
        color = glms_vec4_mul(color, geometry->colors[vertex]);
    uint32_t bytes = (uint32_t)lroundf(material->alpha_mode == ALPHA_OPAQUE ? 255 : 255 * color.w)
                     << 24;
    for (int i = 0; i < 3; i++)
        bytes |= (uint32_t)srgb_byte_from_linear(color.raw[i]) << 8 * i;
    return bytes;
}

void flatten_warn(ExportJob *job, const char *format_name)
{
    const Model *model = job->model;
    size_t mesh_count = 0;
    for (uint32_t i = 0; i < model->node_count; i++)
        mesh_count += model->nodes[i].mesh != MODEL_NONE;
    if (mesh_count > 1)
        export_warn(job, "%s holds one mesh, so the objects are joined where they stand",
                    format_name);
    if (model->light_count)
        export_warn(job, "%s has no place for lights", format_name);
    if (model->lens_count)
        export_warn(job, "%s has no place for cameras", format_name);
}

bool flatten_has_rich_materials(const Model *model)
{
    for (uint32_t i = 0; i < model->material_count; i++) {
        Material rest = model->materials[i].values;
        rest.base_color = material_defaults.base_color;
        rest.maps[MAP_BASE_COLOR] = material_defaults.maps[MAP_BASE_COLOR];
        rest.alpha_mode = material_defaults.alpha_mode;
        rest.double_sided = material_defaults.double_sided;
        if (fields_differing(&material_fields, &rest, &material_defaults))
            return true;
    }
    return false;
}
