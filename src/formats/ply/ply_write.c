#include "formats/ply/ply_write.h"

#include "formats/mesh/flatten.h"
#include "math/srgb.h"

/* What the file has columns for. */
typedef struct {
    bool has_doubles, has_normals, has_colors, has_uvs;
    Id image;
    uint64_t edge_count;
} Layout;

static Layout choose_layout(ExportJob *job, const Flattened *flat)
{
    Layout layout = {.has_doubles = flat->has_far_part, .has_normals = true};
    bool has_one_image = true;
    for (const PlacedPart *part = flat->parts; part < flat->parts + flat->part_count; part++) {
        const Geometry *geometry = part->geometry;
        const TextureMap *map = &part->material->maps[MAP_BASE_COLOR];
        layout.has_normals &= geometry->normals != NULL;
        layout.has_uvs |= geometry->uvs[0] != NULL;
        layout.has_colors |= geometry->colors || !glms_vec4_eq(part->material->base_color, 1);
        layout.edge_count += geometry->topology == TOPOLOGY_LINES ? geometry->index_count / 2 : 0;
        layout.image = export_has_image(job, map) ? map->image : layout.image;
        has_one_image &= map->image == flat->parts->material->maps[MAP_BASE_COLOR].image;
        if (flat->triangle_count && geometry->topology != TOPOLOGY_TRIANGLES)
            export_warn(job, "most programs show no points and lines in a PLY that has faces");
    }
    if (!has_one_image)
        export_warn(job, "PLY has one texture for all of its mesh, so the textures are left out");
    if (flatten_has_rich_materials(job->model))
        export_warn(job, "PLY has no place for more of a material than its colour");
    layout.image = has_one_image && layout.has_uvs ? layout.image : 0;
    return layout;
}

static void write_header(ExportJob *job, const Flattened *flat, Layout layout, Buffer *out)
{
    buffer_append_string(
        out, "ply\nformat binary_little_endian 1.0\ncomment Firefly " FIREFLY_VERSION "\n");
    if (layout.image) {
        const ModelImage *image = &job->model->images[layout.image - 1];
        buffer_format(out, "comment TextureFile %s\n",
                      export_add_image_file(job, image->name, image->encoded));
    }
    buffer_format(out, "element vertex %llu\n", (unsigned long long)flat->vertex_count);
    for (int axis = 0; axis < 3; axis++)
        buffer_format(out, "property %s %c\n", layout.has_doubles ? "double" : "float", 'x' + axis);
    if (layout.has_normals)
        buffer_append_string(out, "property float nx\nproperty float ny\nproperty float nz\n");
    if (layout.has_uvs)
        buffer_append_string(out, "property float s\nproperty float t\n");
    if (layout.has_colors)
        buffer_append_string(out, "property uchar red\nproperty uchar green\nproperty uchar "
                                  "blue\nproperty uchar alpha\n");
    if (flat->triangle_count)
        buffer_format(out, "element face %llu\nproperty list uchar int vertex_indices\n",
                      (unsigned long long)flat->triangle_count);
    if (layout.edge_count)
        buffer_format(out, "element edge %llu\nproperty int vertex1\nproperty int vertex2\n",
                      (unsigned long long)layout.edge_count);
    buffer_append_string(out, "end_header\n");
}

static void write_vertex(const PlacedPart *part, uint32_t vertex, Layout layout, Buffer *out)
{
    const Geometry *geometry = part->geometry;
    if (layout.has_doubles) {
        Dvec3 position = dvec3_transform(part->world_from_local, part->origin,
                                         vec3_widen(geometry->positions[vertex]));
        buffer_append(out, &position, sizeof position);
    } else {
        Vec3 position = mat4_point(part->world_from_local, geometry->positions[vertex]);
        buffer_append(out, &position, sizeof position);
    }
    if (layout.has_normals) {
        Vec3 normal =
            vec3_normalize_or(mat4_normal(part->world_from_local, geometry->normals[vertex]),
                              geometry->normals[vertex]);
        buffer_append(out, &normal, sizeof normal);
    }
    if (layout.has_uvs) {
        Vec2 uv = flatten_uv(geometry, &part->material->maps[MAP_BASE_COLOR], vertex);
        buffer_append(out, &uv, sizeof uv);
    }
    if (layout.has_colors)
        buffer_append_u32_le(out, flatten_color(geometry, part->material, vertex));
}

static void write_elements(const Flattened *flat, Topology topology, Buffer *out)
{
    uint32_t before = 0;
    for (const PlacedPart *part = flat->parts; part < flat->parts + flat->part_count; part++) {
        const Geometry *geometry = part->geometry;
        bool is_triangles = topology == TOPOLOGY_TRIANGLES;
        bool is_mirrored = is_triangles && mat4_determinant3(part->world_from_local) < 0;
        for (size_t first = 0; geometry->topology == topology && first < geometry->index_count;
             first += topology) {
            if (is_triangles)
                buffer_append_byte(out, 3);
            for (int i = 0; i < (int)topology; i++)
                buffer_append_u32_le(out, before + flatten_corner(geometry, is_mirrored, first, i));
        }
        before += geometry->vertex_count;
    }
}

bool ply_write(ExportJob *job, Error *error)
{
    enum { MOST_VERTEX_SIZE = 48, TRIANGLE_SIZE = 13 };
    Flattened flat;
    if (!flatten(job, MOST_VERTEX_SIZE, TRIANGLE_SIZE, &flat, error))
        return false;
    Layout layout = choose_layout(job, &flat);
    Buffer out = {0};
    write_header(job, &flat, layout, &out);
    for (const PlacedPart *part = flat.parts; part < flat.parts + flat.part_count; part++)
        for (uint32_t vertex = 0; vertex < part->geometry->vertex_count; vertex++)
            write_vertex(part, vertex, layout, &out);
    write_elements(&flat, TOPOLOGY_TRIANGLES, &out);
    write_elements(&flat, TOPOLOGY_LINES, &out);
    flatten_warn(job, "PLY");
    export_set_main_file(job, &out);
    return true;
}
