#include "formats/stl/stl.h"

#include "formats/mesh/flatten.h"

static void write_part(Buffer *out, const PlacedPart *part)
{
    const Geometry *geometry = part->geometry;
    bool is_mirrored = mat4_determinant3(part->world_from_local) < 0;
    for (size_t first = 0; first < 3 * (size_t)geometry_triangle_count(geometry); first += 3) {
        Triangle triangle;
        for (int i = 0; i < 3; i++)
            triangle.corners[i] =
                mat4_point(part->world_from_local,
                           geometry->positions[flatten_corner(geometry, is_mirrored, first, i)]);
        Vec3 normal = triangle_normal(&triangle);
        buffer_append(out, &normal, sizeof normal);
        buffer_append(out, &triangle, sizeof triangle);
        buffer_append(out, "\0", 2);
    }
}

bool stl_write(ExportJob *job, Error *error)
{
    Flattened flat;
    if (!flatten(job, 0, STL_TRIANGLE_SIZE, &flat, error))
        return false;
    if (flat.triangle_count == 0)
        return error_set(error, "there are no triangles, and STL holds nothing else");

    Buffer out = {0};
    buffer_append(&out, (char[STL_HEADER_SIZE - 4]){"Firefly " FIREFLY_VERSION},
                  STL_HEADER_SIZE - 4);
    buffer_append_u32_le(&out, (uint32_t)flat.triangle_count);
    for (const PlacedPart *part = flat.parts; part < flat.parts + flat.part_count; part++) {
        write_part(&out, part);
        if (part->geometry->topology != TOPOLOGY_TRIANGLES)
            export_warn(job, "STL has no place for points and lines");
        if (part->geometry->colors || part->geometry->uvs[0] ||
            part->material->maps[MAP_BASE_COLOR].image ||
            !glms_vec4_eq(part->material->base_color, 1))
            export_warn(job, "STL has no place for materials, colours and UVs");
    }
    if (flat.has_far_part)
        export_warn(job,
                    "STL has only seven digits, so shapes far from the origin lose their detail");
    flatten_warn(job, "STL");
    export_set_main_file(job, &out);
    return true;
}
