/* A PLY file is one mesh. Without faces it is lines, and without those a point cloud. */
#include "base/text/path.h"
#include "base/text/utf8.h"
#include "formats/format.h"
#include "formats/limits.h"
#include "formats/ply/ply_tables.h"
#include "formats/ply/ply_write.h"

static bool add_faces(ModelBuilder *builder, Polygons *polygons, Error *error)
{
    for (size_t i = 0; i < polygons->slots.count; i++)
        if (polygons->slots.items[i] >= builder->materials.count)
            polygons->slots.items[i] = 0;
    PolygonParts parts = {0};
    bool ok = polygons_build(polygons, builder->out, &parts, error);
    for (size_t i = 0; i < parts.count; i++)
        builder_add_part(builder, parts.items[i].geometry, (int32_t)parts.items[i].slot);
    polygon_parts_free(&parts);
    return ok;
}

static bool add_points_or_lines(ModelBuilder *builder, PlyTables *tables, Error *error)
{
    Geometry geometry;
    if (!tables->polygons.points.count)
        return error_set(error, "it has no vertices");
    if (!polygons_build_points(&tables->polygons, builder->out, &geometry, error))
        return false;
    const U32Array *edges = &tables->edges;
    for (size_t i = 0; i < edges->count; i++)
        if (edges->items[i] >= geometry.vertex_count)
            return error_set(error, "edge %zu uses vertex %d, but there are only %u", i / 2,
                             (int32_t)edges->items[i], geometry.vertex_count);
    if (edges->count) {
        geometry.topology = TOPOLOGY_LINES;
        geometry.index_count = (uint32_t)edges->count;
        geometry.indices =
            arena_copy(&builder->out->arena, edges->items, edges->count * sizeof(uint32_t));
    }
    if (geometry.colors)
        geometry.normals = NULL; /* a scan's colours have its light in them already */
    else if (!geometry.normals)
        builder->materials.items[0].values.base_color = VEC4(0.6F, 0.6F, 0.6F, 1);
    builder_add_part(builder, geometry, 0);
    return true;
}

static bool build(ModelBuilder *builder, const PlyHeader *header, PlyTables *tables,
                  NameArray *textures, Error *error)
{
    if (header->textures.count > LIMIT_MATERIALS)
        return error_set(error, "more textures than the limit of %d", LIMIT_MATERIALS);
    Material material = material_defaults;
    material.double_sided = true; /* a scan is seldom closed */
    material.alpha_mode = tables->has_opacity ? ALPHA_BLEND : ALPHA_OPAQUE;
    for (size_t i = 0; i < header->textures.count; i++) {
        array_push(textures, arena_string(&builder->out->arena, header->textures.items[i]));
        builder_add_material(
            builder, builder_name(builder, path_stem(array_last(textures)), "Default"), material);
    }
    if (!builder->materials.count)
        builder_add_material(builder, "Default", material);

    const char *name = builder_title(builder);
    builder_add_node(builder, name, MODEL_NONE, builder_add_mesh(builder, name));
    array_last(&builder->nodes).pose.position = polygons_settle_origin(&tables->polygons);
    if (!add_faces(builder, &tables->polygons, error))
        return false;
    if (builder->parts.count && tables->edges.count)
        builder_warn(builder, "its edges are left out, since it has faces");
    return builder->parts.count || add_points_or_lines(builder, tables, error);
}

static bool parse(Reading *reading, FileContent content, Error *error)
{
    ModelBuilder builder = {reading->out, path_file_name(reading->path)};
    Buffer converted = {0};
    Words words = {utf8_from_file(content.bytes, &converted)};
    PlyHeader header = {0};
    PlyTables tables = {0};
    bool ok = ply_read_header(&words, &header, error) &&
              ply_read_tables(&header, words, &builder, &tables, error) &&
              build(&builder, &header, &tables, reading->state, error);
    builder_finish(&builder);
    polygons_free(&tables.polygons);
    array_free(&tables.edges);
    ply_header_free(&header);
    buffer_free(&converted);
    file_content_release(&content);
    return ok;
}

static bool resolve(Reading *reading, SideFiles *side, Error *error)
{
    (void)error;
    const NameArray *textures = reading->state;
    for (size_t i = 0; i < textures->count; i++)
        reading->out->model.materials[i].values.maps[MAP_BASE_COLOR].image =
            side_files_load_image(side, NULL, bytes_of(textures->items[i]));
    return true;
}

static void free_state(void *textures)
{
    array_free((NameArray *)textures);
}

const Format ply_format = {parse, resolve, sizeof(NameArray), free_state, ply_write};
