#include "formats/mesh/polygons.h"

#include "formats/limits.h"
#include "formats/triangulate.h"

static const uint32_t layer_widths[MESH_LAYER_COUNT] = {3, 4, 2, 2, 2, 2};

static uint32_t face_count(const Polygons *polygons)
{
    return (uint32_t)(polygons->face_ends.count ? polygons->face_ends.count
                                                : polygons->corners.count / 3);
}

/* Also for one past the last face. */
static uint32_t face_start(const Polygons *polygons, uint32_t face)
{
    return !polygons->face_ends.count ? 3 * face : face ? polygons->face_ends.items[face - 1] : 0;
}

static bool are_all_triangles(const Polygons *polygons)
{
    const U32Array *ends = &polygons->face_ends;
    size_t count = 0;
    while (count < ends->count && ends->items[count] == 3 * (count + 1))
        count++;
    return count == ends->count && 3 * count == polygons->corners.count;
}

static bool check_points(const Polygons *polygons, Error *error)
{
    const Floats *points = &polygons->points;
    if (points->count / 3 > LIMIT_VERTICES)
        return error_set(error, "more vertices than the limit of %d", LIMIT_VERTICES);
    for (size_t i = 0; i < points->count; i++)
        if (!isfinite(points->items[i]))
            return error_set(error, "vertex %zu has a position that is not finite", i / 3);
    return true;
}

static bool check_faces(const Polygons *polygons, Error *error)
{
    if (polygons->corners.count > LIMIT_INDICES / 3)
        return error_set(error, "more corners than the limit of %d", LIMIT_INDICES / 3);
    size_t point_count = polygons->points.count / 3;
    for (uint32_t face = 0, corner = 0, count = face_count(polygons); face < count; face++) {
        uint32_t end = face_start(polygons, face + 1);
        if (end - corner > LIMIT_FACE_CORNERS)
            return error_set(error, "face %u has more corners than the limit of %d", face,
                             LIMIT_FACE_CORNERS);
        for (; corner < end; corner++)
            if (polygons->corners.items[corner] >= point_count)
                return error_set(error, "face %u uses vertex %d, but there are only %zu", face,
                                 (int32_t)polygons->corners.items[corner], point_count);
    }
    return true;
}

/* Returns whether every normal has a direction. Those that have none become zero. */
static bool repair_values(Polygons *polygons)
{
    if (polygons->are_values_sound)
        return true;
    bool are_normals_whole = true;
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++) {
        Floats *values = &polygons->layers[kind].values;
        values->count -= values->count % layer_widths[kind];
        for (float *v = values->items; values->count && v < values->items + values->count; v++)
            *v = !isfinite(*v) ? 0 : kind == LAYER_COLOR ? CLAMP(*v, 0, 1) : *v;
    }
    Floats *normals = &polygons->layers[LAYER_NORMAL].values;
    for (size_t i = 0; i < normals->count / 3; i++) {
        Vec3 *normal = (Vec3 *)normals->items + i;
        if (fabsf(glms_vec3_norm2(*normal) - 1) < 1e-4F)
            continue;
        *normal = vec3_normalize_or(*normal, VEC3(0, 0, 0));
        are_normals_whole &= !glms_vec3_eq(*normal, 0);
    }
    return are_normals_whole;
}

static bool is_for_points(const Polygons *polygons, int kind)
{
    const MeshLayer *layer = &polygons->layers[kind];
    return layer->rate == PER_POINT && !layer->indices.count &&
           layer->values.count / layer_widths[kind] >= polygons->points.count / 3;
}

/* NULL if it is empty. */
static const void *take_floats(Floats *floats, ImportedModel *out)
{
    const void *items = floats->count ? imported_model_adopt(out, floats->items) : NULL;
    if (items)
        *floats = (Floats){0};
    return items;
}

/* Those of a Polygons whose layers are all for points, or those of a Welder. */
static Geometry take_vertices(Floats *positions, MeshLayer *layers, ImportedModel *out)
{
    Geometry geometry = {TOPOLOGY_TRIANGLES, (uint32_t)(positions->count / 3)};
    geometry.positions = take_floats(positions, out);
    geometry.normals = take_floats(&layers[LAYER_NORMAL].values, out);
    geometry.colors = take_floats(&layers[LAYER_COLOR].values, out);
    for (int set = 0; set < UV_SET_COUNT; set++)
        geometry.uvs[set] = take_floats(&layers[LAYER_UV + set].values, out);
    return geometry;
}

typedef struct {
    const Polygons *from;
    bool keeps_points; /* they are the vertices already */
    Floats positions;
    MeshLayer layers[MESH_LAYER_COUNT];
    U32Array indices, points;

    /* The vertices of each point, newest first: 1 + an index, counted over all parts. */
    uint32_t *newest;
    U32Array older;
    uint32_t first_vertex; /* of this part */

    /* Of the face in hand. */
    ARRAY(Vec3) outline;
    U32Array vertices, triangles;
} Welder;

static const float *entry_of(const MeshLayer *layer, uint32_t width, const uint32_t places[4])
{
    size_t index = places[layer->rate];
    if (layer->indices.count)
        index = index < layer->indices.count ? layer->indices.items[index] : UINT32_MAX;
    return index < layer->values.count / width ? layer->values.items + index * width : NULL;
}

static bool has_values(const Welder *welder, uint32_t vertex, const float *const *values)
{
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++)
        for (uint32_t i = 0, width = layer_widths[kind]; values[kind] && i < width; i++)
            if (welder->layers[kind].values.items[(size_t)vertex * width + i] != values[kind][i])
                return false;
    return true;
}

static void append_floats(Floats *floats, const float *values, size_t count)
{
    array_reserve(floats, floats->count + count);
    memory_copy_few(floats->items + floats->count, values, count * sizeof(float));
    floats->count += count;
}

/* The tip of a cone may have a thousand vertices, so only the newest few are compared. */
static uint32_t find_vertex(Welder *welder, uint32_t point, const float *const *values)
{
    enum { MOST_COMPARED = 12 };
    uint32_t number = welder->newest[point];
    for (int i = 0; i < MOST_COMPARED && number > welder->first_vertex; i++) {
        uint32_t vertex = number - 1 - welder->first_vertex;
        if (has_values(welder, vertex, values))
            return vertex;
        number = welder->older.items[vertex];
    }
    append_floats(&welder->positions, welder->from->points.items + 3 * (size_t)point, 3);
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++)
        if (values[kind])
            append_floats(&welder->layers[kind].values, values[kind], layer_widths[kind]);
    array_push(&welder->points, point);
    array_push(&welder->older, welder->newest[point]);
    welder->newest[point] = welder->first_vertex + (uint32_t)welder->points.count;
    return (uint32_t)welder->points.count - 1;
}

static const Vec3 *find_outline(Welder *welder, const uint32_t *points, uint32_t count)
{
    for (size_t i = welder->outline.count; i < count; i++)
        array_push(&welder->outline, ((const Vec3 *)welder->from->points.items)[points[i]]);
    return welder->outline.items;
}

static void add_face(Welder *welder, uint32_t face)
{
    static const float defaults[MESH_LAYER_COUNT][4] = {[LAYER_COLOR] = {1, 1, 1, 1}};
    const Polygons *from = welder->from;
    uint32_t start = face_start(from, face), count = face_start(from, face + 1) - start;
    if (count < 3)
        return;
    const uint32_t *points = from->corners.items + start;
    Vec3 flat = {0};
    welder->outline.count = welder->vertices.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float *values[MESH_LAYER_COUNT] = {0};
        for (int kind = 0; !welder->keeps_points && kind < MESH_LAYER_COUNT; kind++) {
            if (!from->layers[kind].values.count)
                continue;
            const float *entry = entry_of(&from->layers[kind], layer_widths[kind],
                                          (uint32_t[]){points[i], start + i, face, 0});
            values[kind] = entry ? entry : defaults[kind];
        }
        const float *normal = values[LAYER_NORMAL];
        if (normal && normal[0] == 0 && normal[1] == 0 && normal[2] == 0) {
            if (glms_vec3_eq(flat, 0))
                flat = vec3_normalize_or(
                    polygon_area_normal(find_outline(welder, points, count), count), vec3_axis(1));
            values[LAYER_NORMAL] = flat.raw;
        }
        uint32_t vertex = welder->keeps_points ? points[i] : find_vertex(welder, points[i], values);
        U32Array *list = count == 3 ? &welder->indices : &welder->vertices;
        array_push(list, vertex);
    }
    if (count == 3)
        return;
    array_extend(&welder->triangles, 3 * (size_t)(count - 2));
    polygon_triangulate(find_outline(welder, points, count), count, welder->triangles.items);
    for (uint32_t i = 0; i < 3 * (count - 2); i++)
        array_push(&welder->indices, welder->vertices.items[welder->triangles.items[i]]);
}

static void add_part(Geometry geometry, U32Array *indices, uint32_t slot, uint32_t *points,
                     ImportedModel *out, PolygonParts *parts)
{
    geometry.indices = IMPORTED_MODEL_TAKE(out, indices, &geometry.index_count);
    *indices = (U32Array){0};
    array_push(parts, (PolygonPart){geometry, slot, points});
}

/* Each is a slot above a face's number. Empty if all faces have one slot. */
static IdArray sort_faces_by_slot(const Polygons *polygons)
{
    const U32Array *slots = &polygons->slots;
    size_t same = 0;
    while (same < slots->count && slots->items[same] == slots->items[0])
        same++;
    IdArray order = {0};
    for (uint32_t face = 0; same < slots->count && face < face_count(polygons); face++)
        array_push(&order, (Id)slots->items[MIN(face, slots->count - 1)] << 32 | face);
    array_sort(&order, id_compare);
    return order;
}

static void weld(Welder *welder, Polygons *polygons, const IdArray *order, ImportedModel *out,
                 PolygonParts *parts)
{
    uint32_t count = face_count(polygons),
             slot = polygons->slots.count ? polygons->slots.items[0] : 0;
    for (uint32_t i = 0; i < count; i++) {
        slot = order->count ? (uint32_t)(order->items[i] >> 32) : slot;
        add_face(welder, order->count ? (uint32_t)order->items[i] : i);
        bool is_last = i + 1 == count || (order->count && order->items[i + 1] >> 32 != slot);
        if (!is_last || !welder->indices.count)
            continue;
        Geometry geometry = welder->keeps_points
                                ? take_vertices(&polygons->points, polygons->layers, out)
                                : take_vertices(&welder->positions, welder->layers, out);
        add_part(geometry, &welder->indices, slot, welder->points.items, out, parts);
        welder->first_vertex += geometry.vertex_count;
        welder->points = (U32Array){0};
        welder->older.count = 0;
    }
}

/* Growing would copy each array several times, into memory that the system must first clear. */
static void reserve_for_one_part(Welder *welder)
{
    const Polygons *from = welder->from;
    size_t count =
        welder->keeps_points ? 0 : MIN(from->points.count / 3, from->corners.count) / 16 * 17;
    array_reserve(&welder->indices, from->corners.count);
    array_reserve(&welder->positions, 3 * count);
    array_reserve(&welder->points, count);
    array_reserve(&welder->older, count);
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++)
        array_reserve(&welder->layers[kind].values,
                      from->layers[kind].values.count ? layer_widths[kind] * count : 0);
}

bool polygons_build(Polygons *polygons, ImportedModel *out, PolygonParts *parts, Error *error)
{
    if (are_all_triangles(polygons))
        array_free(&polygons->face_ends); /* so that the corners can be the indices as they are */
    if (!check_points(polygons, error) || !check_faces(polygons, error))
        return false;
    IdArray order = sort_faces_by_slot(polygons);
    Welder welder = {polygons, repair_values(polygons) && !order.count};
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++)
        welder.keeps_points &=
            !polygons->layers[kind].values.count || is_for_points(polygons, kind);

    if (welder.keeps_points && !polygons->face_ends.count && face_count(polygons)) {
        polygons->corners.count = 3 * (size_t)face_count(polygons);
        add_part(take_vertices(&polygons->points, polygons->layers, out), &polygons->corners,
                 polygons->slots.count ? polygons->slots.items[0] : 0, NULL, out, parts);
    } else {
        welder.newest = NEW(uint32_t, welder.keeps_points ? 0 : polygons->points.count / 3);
        if (!order.count)
            reserve_for_one_part(&welder);
        weld(&welder, polygons, &order, out, parts);
    }
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++)
        array_free(&welder.layers[kind].values);
    array_free(&welder.positions);
    array_free(&welder.indices);
    array_free(&welder.points);
    memory_free(welder.newest);
    array_free(&welder.older);
    array_free(&welder.outline);
    array_free(&welder.vertices);
    array_free(&welder.triangles);
    array_free(&order);
    return true;
}

bool polygons_build_points(Polygons *polygons, ImportedModel *out, Geometry *geometry, Error *error)
{
    if (!check_points(polygons, error))
        return false;
    if (!repair_values(polygons))
        array_free(&polygons->layers[LAYER_NORMAL].values);
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++)
        if (!is_for_points(polygons, kind))
            array_free(&polygons->layers[kind].values);
    *geometry = take_vertices(&polygons->points, polygons->layers, out);
    uint32_t *indices = ARENA_NEW(&out->arena, uint32_t, geometry->vertex_count);
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        indices[i] = i;
    geometry->topology = TOPOLOGY_POINTS;
    geometry->indices = indices;
    geometry->index_count = geometry->vertex_count;
    return true;
}

void polygons_free(Polygons *polygons)
{
    array_free(&polygons->points);
    array_free(&polygons->corners);
    array_free(&polygons->face_ends);
    array_free(&polygons->slots);
    for (int kind = 0; kind < MESH_LAYER_COUNT; kind++) {
        array_free(&polygons->layers[kind].values);
        array_free(&polygons->layers[kind].indices);
    }
}

void polygon_parts_free(PolygonParts *parts)
{
    for (size_t i = 0; i < parts->count; i++)
        memory_free(parts->items[i].points);
    array_free(parts);
}
