#include "assets/shapes/mesh_builder.h"

#include "base/id_map.h"

void mesh_builder_vertex(MeshBuilder *builder, Vec3 position, Vec3 normal, Vec2 uv)
{
    array_push(&builder->positions, position);
    array_push(&builder->normals, normal);
    array_push(&builder->uvs, uv);
}

void mesh_builder_triangle(MeshBuilder *builder, size_t a, size_t b, size_t c)
{
    const size_t corners[] = {a, b, c};
    const Vec3 *at = builder->positions.items;
    if (glms_vec3_eqv(at[a], at[b]) || glms_vec3_eqv(at[b], at[c]) || glms_vec3_eqv(at[c], at[a]))
        return;
    for (int i = 0; i < 3; i++)
        array_push(&builder->indices, (uint32_t)corners[i]);
}

Vec2 planar_uv(Vec3 position, Vec3 normal)
{
    Vec3 right =
        fabsf(normal.y) > 0.999F ? vec3_axis(0) : glms_vec3_normalize(VEC3(normal.z, 0, -normal.x));
    return VEC2(glms_vec3_dot(position, right),
                glms_vec3_dot(position, glms_vec3_cross(right, normal)));
}

static void add_flat_vertex(MeshBuilder *builder, Vec3 position, Vec3 normal)
{
    mesh_builder_vertex(builder, position, normal, planar_uv(position, normal));
}

void mesh_builder_quad(MeshBuilder *builder, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    size_t first = builder->positions.count;
    Vec3 normal =
        vec3_normalize_or(glms_vec3_cross(glms_vec3_sub(c, a), glms_vec3_sub(d, b)), vec3_axis(1));
    const Vec3 corners[] = {a, b, c, d};
    for (int i = 0; i < 4; i++)
        add_flat_vertex(builder, corners[i], normal);
    mesh_builder_triangle(builder, first, first + 1, first + 2);
    mesh_builder_triangle(builder, first, first + 2, first + 3);
}

void mesh_builder_box(MeshBuilder *builder, Box box)
{
    /* Bit i of a corner's number chooses its end of axis i. */
    static const uint8_t faces[6][4] = {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3},
                                        {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    for (int i = 0; i < 6; i++)
        mesh_builder_quad(builder, box_corner(box, faces[i][0]), box_corner(box, faces[i][1]),
                          box_corner(box, faces[i][2]), box_corner(box, faces[i][3]));
}

static Vec3 lifted(const Region *region, uint32_t point, int z, Mat4 m)
{
    Vec2 at = region->points.items[point];
    return mat4_point(m, VEC3(at.x, at.y, (float)z));
}

static Id edge_key(uint32_t from, uint32_t to)
{
    return (Id)from << 32 | to;
}

void mesh_builder_extrude(MeshBuilder *builder, const Segments *outline, Mat4 m)
{
    Region region = region_fill(outline, FILL_NONZERO);
    const uint32_t *indices = region.indices.items;
    int top = mat4_determinant3(m) > 0; /* the end from which the triangles go anticlockwise */
    for (int z = 0; z < 2; z++) {
        size_t first = builder->positions.count;
        Vec3 normal =
            vec3_normalize_or(glms_vec3_scale(mat4_column(m, 2), z ? 1 : -1), vec3_axis(1));
        for (uint32_t point = 0; point < region.points.count; point++)
            add_flat_vertex(builder, lifted(&region, point, z, m), normal);
        for (size_t i = 0; i < region.indices.count; i += 3)
            mesh_builder_triangle(builder, first + indices[i], first + indices[i + 1 + (z != top)],
                                  first + indices[i + 2 - (z != top)]);
    }

    /* An edge that no triangle has the other way round is on the rim. They are counted off in
     * pairs, since slivers that rounding leaves may share one. */
    IdMap edges = {0};
    for (size_t i = 0; i < region.indices.count; i++) {
        Id key = edge_key(indices[i], indices[i - i % 3 + (i + 1) % 3]);
        id_map_put(&edges, key, id_map_get(&edges, key) + 1);
    }
    for (size_t i = 0; i < region.indices.count; i++) {
        uint32_t a = indices[i], b = indices[i - i % 3 + (i + 1) % 3];
        uint32_t opposites = id_map_get(&edges, edge_key(b, a));
        if (opposites > 1)
            id_map_put(&edges, edge_key(b, a), opposites - 1);
        else if (opposites)
            id_map_remove(&edges, edge_key(b, a));
        else
            mesh_builder_quad(builder, lifted(&region, a, !top, m), lifted(&region, b, !top, m),
                              lifted(&region, b, top, m), lifted(&region, a, top, m));
    }
    id_map_free(&edges);
    region_free(&region);
}

void mesh_builder_fit(MeshBuilder *builder, Vec3 size)
{
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < builder->positions.count; i++)
        box = box_add_point(box, builder->positions.items[i]);
    Vec3 factor = box_size(box), center = box_center(box);
    for (int axis = 0; axis < 3; axis++)
        factor.raw[axis] = factor.raw[axis] > 0 ? size.raw[axis] / factor.raw[axis] : 1;
    for (size_t i = 0; i < builder->positions.count; i++) {
        Vec3 *position = &builder->positions.items[i], *normal = &builder->normals.items[i];
        *position = glms_vec3_mul(glms_vec3_sub(*position, center), factor);
        *normal = vec3_normalize_or(glms_vec3_div(*normal, factor), *normal);
    }
}

Geometry mesh_builder_finish(MeshBuilder *builder, Arena *arena)
{
    Geometry geometry = {
        .topology = TOPOLOGY_TRIANGLES,
        .vertex_count = (uint32_t)builder->positions.count,
        .index_count = (uint32_t)builder->indices.count,
        .indices = builder->indices.items,
        .positions = builder->positions.items,
        .normals = builder->normals.items,
        .uvs = {builder->uvs.items},
    };
    geometry.bounds = geometry_find_bounds(&geometry);
    geometry =
        geometry_copy(geometry, arena_alloc_uninitialized(arena, 1, geometry_size(geometry)));
    array_free(&builder->positions);
    array_free(&builder->normals);
    array_free(&builder->uvs);
    array_free(&builder->indices);
    return geometry;
}
