#include "assets/mesh_edits/cut.h"

#include "assets/mesh_edits/vertices.h"
#include "assets/shapes/mesh_builder.h"

typedef struct {
    const float *heights; /* of each vertex over the plane */
    uint32_t *numbers;    /* 1 + where each kept vertex is among the blends */
    ARRAY(VertexBlend) blends;
    U32Array indices;
    U32Array rim; /* pairs of new vertices, anticlockwise around a solid as seen from above */
} Cutter;

static uint32_t keep_vertex(Cutter *cutter, uint32_t vertex)
{
    if (!cutter->numbers[vertex]) {
        array_push(&cutter->blends, (VertexBlend){vertex, vertex});
        cutter->numbers[vertex] = (uint32_t)cutter->blends.count;
    }
    return cutter->numbers[vertex] - 1;
}

/* Always from the kept end, so that the two triangles at an edge get the very same point. */
static uint32_t split_edge(Cutter *cutter, uint32_t kept, uint32_t lost)
{
    float below = cutter->heights[kept], above = cutter->heights[lost];
    array_push(&cutter->blends, (VertexBlend){kept, lost, below / (below - above)});
    return (uint32_t)cutter->blends.count - 1;
}

/* Sutherland and Hodgman's clipping, of a point, a line or a triangle. */
static void clip_element(Cutter *cutter, const uint32_t *corners, uint32_t size)
{
    uint32_t polygon[4], count = 0, rim[2] = {0}, split_count = 0;
    for (uint32_t i = 0; i < size; i++) {
        uint32_t a = corners[i], b = corners[(i + 1) % size];
        bool keeps_a = cutter->heights[a] <= 0, keeps_b = cutter->heights[b] <= 0;
        if (keeps_a)
            polygon[count++] = keep_vertex(cutter, a);
        if (keeps_a != keeps_b && (size == 3 || i == 0)) {
            polygon[count++] = rim[keeps_a] = split_edge(cutter, keeps_a ? a : b, keeps_a ? b : a);
            split_count++;
        }
    }
    for (uint32_t first = 0; first + size <= count; first++)
        for (uint32_t i = 0; i < size; i++)
            array_push(&cutter->indices, polygon[i ? first + i : 0]);
    for (int i = 0; split_count == 2 && i < 2; i++)
        array_push(&cutter->rim, rim[i]);
}

static Geometry fill_rim(const U32Array *rim, const Vec3 *positions, Vec4 plane, Arena *arena)
{
    float length = glms_vec3_norm(glms_vec3(plane));
    Vec3 normal = glms_vec3_divs(glms_vec3(plane), length);
    Vec3 u = vec3_perpendicular(normal), v = glms_vec3_cross(normal, u);
    Segments segments = {0};
    for (size_t i = 0; i < rim->count; i += 2) {
        Vec3 a = positions[rim->items[i]], b = positions[rim->items[i + 1]];
        array_push(&segments, (Segment){VEC2(glms_vec3_dot(a, u), glms_vec3_dot(a, v)),
                                        VEC2(glms_vec3_dot(b, u), glms_vec3_dot(b, v))});
    }
    Region region = region_fill(&segments, FILL_POSITIVE);
    MeshBuilder builder = {0};
    Vec3 origin = glms_vec3_scale(normal, -plane.w / length);
    for (size_t i = 0; i < region.points.count; i++) {
        Vec2 at = region.points.items[i];
        mesh_builder_vertex(&builder, vec3_along(vec3_along(origin, u, at.x), v, at.y), normal, at);
    }
    const uint32_t *corners = region.indices.items;
    for (size_t i = 0; i < region.indices.count; i += 3)
        mesh_builder_triangle(&builder, corners[i], corners[i + 1], corners[i + 2]);
    region_free(&region);
    array_free(&segments);
    return mesh_builder_finish(&builder, arena);
}

void geometry_cut(const Geometry *geometry, Vec4 plane, Geometry parts[2], Arena *arena)
{
    float *heights = ARENA_NEW(arena, float, geometry->vertex_count);
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        heights[i] = glms_vec3_dot(glms_vec3(plane), geometry->positions[i]) + plane.w;
    Cutter cutter = {heights, ARENA_NEW(arena, uint32_t, geometry->vertex_count)};
    for (uint32_t i = 0; i < geometry->index_count; i += geometry->topology)
        clip_element(&cutter, geometry->indices + i, geometry->topology);

    parts[0] = vertices_blend(
        geometry, cutter.blends.items, (uint32_t)cutter.blends.count,
        arena_copy(arena, cutter.indices.items, cutter.indices.count * sizeof(uint32_t)),
        (uint32_t)cutter.indices.count, arena);
    parts[1] = fill_rim(&cutter.rim, parts[0].positions, plane, arena);
    array_free(&cutter.blends);
    array_free(&cutter.indices);
    array_free(&cutter.rim);
}
