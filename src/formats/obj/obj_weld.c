#include "formats/obj/obj_weld.h"

#include "formats/triangulate.h"

typedef struct {
    ObjData *data;
    IdMap normal_by_smooth_corner;

    /* The batch's distinct corners. Most positions have only one, which a plain array finds; those
     * on seams have more, which go into the hash table. Both hold 1 + an index into `vertices`. */
    ARRAY(ObjCorner) vertices;
    uint32_t *first_vertex_at_position;
    IdMap further_vertices;

    ARRAY(Vec3) polygon;
} Welder;

void obj_batch_add(ObjBatch *batch, ObjRun run)
{
    /* n corners make n points, n - 1 segments or n - 2 triangles. */
    uint32_t size = batch->topology;
    batch->index_count += (uint64_t)run.element_count * (run.corners_each - size + 1) * size;
    array_push(&batch->runs, run);
}

static ObjCorner *corners_of(const ObjRun *run)
{
    return run->chunk->corners.items + run->first_corner;
}

static const Vec3 *gather_polygon(Welder *welder, const ObjCorner *corners, uint32_t count)
{
    array_reserve(&welder->polygon, count);
    for (uint32_t i = 0; i < count; i++)
        welder->polygon.items[i] = welder->data->positions.items[corners[i].position];
    return welder->polygon.items;
}

static bool lacks_normal(const ObjData *data, ObjCorner corner)
{
    return !corner.normal ||
           (data->has_useless_normals && glms_vec3_eq(data->normals.items[corner.normal], 0));
}

static uint32_t new_normal(ObjData *data, Vec3 normal)
{
    array_push(&data->normals, normal);
    return (uint32_t)data->normals.count - 1;
}

static float angle_at(const Vec3 *polygon, uint32_t count, uint32_t i)
{
    Vec3 back = glms_vec3_sub(polygon[(i + count - 1) % count], polygon[i]);
    Vec3 forth = glms_vec3_sub(polygon[(i + 1) % count], polygon[i]);
    return atan2f(glms_vec3_norm(glms_vec3_cross(back, forth)), glms_vec3_dot(back, forth));
}

/* Faces that meet at a position, in one smoothing group, add up their normals there. Each counts by
 * its angle, so that the result does not depend on how a surface is cut into faces. */
static void generate_face_normals(Welder *welder, ObjCorner *corners, uint32_t count,
                                  uint32_t group)
{
    ObjData *data = welder->data;
    const Vec3 *polygon = gather_polygon(welder, corners, count);
    Vec3 face_normal = vec3_normalize_or(polygon_area_normal(polygon, count), VEC3(0, 0, 0));
    uint32_t flat = group ? 0 : new_normal(data, face_normal);
    for (uint32_t i = 0; i < count; i++) {
        if (!lacks_normal(data, corners[i]))
            continue;
        Id key = (Id)group << 32 | corners[i].position;
        uint32_t normal = group ? id_map_get(&welder->normal_by_smooth_corner, key) : flat;
        if (!normal) {
            normal = new_normal(data, VEC3(0, 0, 0));
            id_map_put(&welder->normal_by_smooth_corner, key, normal);
        }
        if (group)
            data->normals.items[normal] =
                vec3_along(data->normals.items[normal], face_normal, angle_at(polygon, count, i));
        corners[i].normal = normal;
    }
}

/* Without normals a geometry is drawn flat, which is what faces outside smoothing groups are. */
static bool needs_normals(const ObjBatch *batch)
{
    for (size_t r = 0; r < batch->runs.count && batch->topology == TOPOLOGY_TRIANGLES; r++) {
        const ObjRun *run = &batch->runs.items[r];
        for (size_t i = 0; i < (size_t)run->element_count * run->corners_each; i++)
            if (run->smoothing_group || corners_of(run)[i].normal)
                return true;
    }
    return false;
}

static void complete_normals(Welder *welder, const ObjRun *run)
{
    ObjCorner *face = corners_of(run);
    for (uint32_t f = 0; f < run->element_count; f++, face += run->corners_each) {
        bool is_incomplete = false;
        for (uint32_t i = 0; i < run->corners_each; i++)
            is_incomplete |= lacks_normal(welder->data, face[i]);
        if (is_incomplete)
            generate_face_normals(welder, face, run->corners_each, run->smoothing_group);
    }
}

static bool same_corner(ObjCorner a, ObjCorner b)
{
    return a.position == b.position && a.uv == b.uv && a.normal == b.normal;
}

static uint32_t weld_on_seam(Welder *welder, ObjCorner corner)
{
    for (Id key = id_derive(corner.position, (Id)corner.uv << 32 | corner.normal);; key++) {
        uint32_t number = id_map_get(&welder->further_vertices, key);
        if (!number) {
            array_push(&welder->vertices, corner);
            number = (uint32_t)welder->vertices.count;
            id_map_put(&welder->further_vertices, key, number);
        }
        if (same_corner(welder->vertices.items[number - 1], corner))
            return number - 1;
    }
}

static inline uint32_t weld(Welder *welder, ObjCorner corner)
{
    uint32_t *first = &welder->first_vertex_at_position[corner.position];
    if (!*first) {
        array_push(&welder->vertices, corner);
        *first = (uint32_t)welder->vertices.count;
    } else if (!same_corner(welder->vertices.items[*first - 1], corner)) {
        return weld_on_seam(welder, corner);
    }
    return *first - 1;
}

/* Returns the end of the indices that it wrote. */
static uint32_t *index_run(Welder *welder, const ObjRun *run, Topology topology, uint32_t *indices)
{
    uint32_t size = run->corners_each;
    const ObjCorner *end = corners_of(run) + (size_t)run->element_count * size;
    if (size == topology || topology == TOPOLOGY_POINTS) {
        for (const ObjCorner *corner = corners_of(run); corner < end; corner++)
            *indices++ = weld(welder, *corner);
        return indices;
    }
    uint32_t count = (size - topology + 1) * topology;
    for (const ObjCorner *element = corners_of(run); element < end; element += size) {
        if (topology == TOPOLOGY_TRIANGLES)
            polygon_triangulate(gather_polygon(welder, element, size), size, indices);
        for (uint32_t i = 0; i < count; i++, indices++)
            *indices = weld(welder, element[topology == TOPOLOGY_LINES ? (i + 1) / 2 : *indices]);
    }
    return indices;
}

#define UNFILLED(arena, Type, count) ((Type *)arena_alloc_uninitialized(arena, count, sizeof(Type)))

/* Copies out the batch's vertices, and leaves the welder ready for the next. */
static void gather_vertices(Welder *welder, Arena *arena, Geometry *geometry)
{
    const ObjData *data = welder->data;
    const ObjCorner *vertices = welder->vertices.items;
    size_t count = welder->vertices.count;
    bool has_uvs = false;
    bool has_normals = geometry->topology == TOPOLOGY_TRIANGLES;
    for (size_t i = 0; i < count; i++) {
        has_uvs |= vertices[i].uv != 0;
        has_normals &= vertices[i].normal != 0;
    }
    Vec3 *positions = UNFILLED(arena, Vec3, count);
    Vec3 *normals = has_normals ? UNFILLED(arena, Vec3, count) : NULL;
    Vec2 *uvs = has_uvs ? UNFILLED(arena, Vec2, count) : NULL;
    Vec4 *colors = data->colors ? UNFILLED(arena, Vec4, count) : NULL;

    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        positions[i] = data->positions.items[vertices[i].position];
        bounds = box_add_point(bounds, positions[i]);
        if (normals)
            normals[i] = data->normals.items[vertices[i].normal];
        if (uvs)
            uvs[i] = data->uvs.items[vertices[i].uv];
        if (colors)
            colors[i] = data->colors[vertices[i].position];
        welder->first_vertex_at_position[vertices[i].position] = 0;
    }
    welder->vertices.count = 0;
    id_map_free(&welder->further_vertices);

    geometry->vertex_count = (uint32_t)count;
    geometry->positions = positions;
    geometry->normals = normals;
    geometry->uvs[0] = uvs;
    geometry->colors = colors;
    geometry->bounds = bounds;
}

static Geometry weld_batch(Welder *welder, const ObjBatch *batch, Arena *arena)
{
    uint32_t *indices = UNFILLED(arena, uint32_t, batch->index_count);
    Geometry geometry = {batch->topology, .index_count = (uint32_t)batch->index_count,
                         .indices = indices};
    for (size_t r = 0; r < batch->runs.count; r++)
        indices = index_run(welder, &batch->runs.items[r], batch->topology, indices);
    gather_vertices(welder, arena, &geometry);
    return geometry;
}

void obj_weld(ObjData *data, const ObjBatch *batches, size_t count, Arena *arena, Geometry *out)
{
    Welder welder = {data, .first_vertex_at_position = NEW(uint32_t, data->positions.count)};

    /* All batches come first, so that a smooth surface has no crease where its material changes. */
    size_t first_generated = data->normals.count;
    for (size_t i = 0; i < count; i++)
        if (needs_normals(&batches[i]))
            for (size_t r = 0; r < batches[i].runs.count; r++)
                complete_normals(&welder, &batches[i].runs.items[r]);
    for (size_t i = first_generated; i < data->normals.count; i++)
        data->normals.items[i] = vec3_normalize_or(data->normals.items[i], VEC3(0, 1, 0));
    id_map_free(&welder.normal_by_smooth_corner);

    for (size_t i = 0; i < count; i++)
        out[i] = weld_batch(&welder, &batches[i], arena);
    array_free(&welder.vertices);
    array_free(&welder.polygon);
    memory_free(welder.first_vertex_at_position);
}
