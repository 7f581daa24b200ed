#include "support/solids.h"

static Id edge_key(Vec3 from, Vec3 to)
{
    const Vec3 ends[] = {glms_vec3_adds(from, 0), glms_vec3_adds(to, 0)}; /* -0 becomes 0 */
    return id_derive_bytes(0, ends, sizeof ends);
}

static void add_geometry(Solid *solid, const Geometry *geometry)
{
    IdMap uses = {0};
    for (uint32_t i = 0; i < geometry->index_count; i += 3) {
        const uint32_t *corners = &geometry->indices[i];
        Vec3 p[3];
        for (int k = 0; k < 3; k++)
            p[k] = geometry->positions[corners[k]];
        Vec3 normal = glms_vec3_cross(glms_vec3_sub(p[1], p[0]), glms_vec3_sub(p[2], p[0]));
        solid->triangles++;
        solid->area += glms_vec3_norm(normal) / 2;
        solid->volume += glms_vec3_dot(p[0], normal) / 6;
        for (int k = 0; k < 3; k++) {
            Id key = edge_key(p[k], p[(k + 1) % 3]);
            id_map_put(&uses, key, id_map_get(&uses, key) + 1);
            solid->wrong_normals +=
                geometry->normals && glms_vec3_dot(geometry->normals[corners[k]], normal) < -1e-6F;
        }
    }
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        Vec3 from = geometry->positions[geometry->indices[i]];
        Vec3 to = geometry->positions[geometry->indices[i - i % 3 + (i + 1) % 3]];
        solid->open_edges +=
            id_map_get(&uses, edge_key(from, to)) != id_map_get(&uses, edge_key(to, from));
    }
    id_map_free(&uses);
}

Solid solid_of_geometry(const Geometry *geometry)
{
    Solid solid = {0};
    add_geometry(&solid, geometry);
    return solid;
}

Solid solid_of(const Desk *desk, const char *target)
{
    Solid solid = {0};
    const Mesh *mesh = scene_mesh(&desk->scene, desk_object(desk, target));
    for (uint32_t i = 0; mesh && i < mesh->part_count; i++)
        add_geometry(&solid, library_geometry(&desk->scene.library, mesh->parts[i].geometry));
    return solid;
}

Vec3 desk_size(Desk *desk, const char *target, const char *more)
{
    Vec3 size = {0};
    json_floats(desk_run(desk, "{'op':'size','target':'%s'%s}", target, more), size.raw, 3);
    return size;
}
