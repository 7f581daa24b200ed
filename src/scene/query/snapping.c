#include "scene/query/snapping.h"

/* Where more triangles than this lie under the pointer, no one of them is meant. */
enum { MOST_EDGES = 3 * 1500, MOST_TRIED = 12 };

typedef struct {
    Vec3 ends[2], normal;
    Entity entity;
    bool is_flat; /* it only divides a face */
} Edge;

typedef struct {
    Beam beam;
    ARRAY(Edge) edges;
    IdMap number_by_ends;
} Gathering;

typedef struct {
    float rank; /* first, for compare_floats */
    SnapPoint point;
} Candidate;

typedef struct {
    const Camera *camera;
    Vec2 size, pixel;
    float reach;
    ARRAY(Candidate) all;
} Candidates;

static Id place_key(Vec3 point, Entity entity)
{
    point = glms_vec3_adds(point, 0);
    return id_derive_bytes(entity, &point, sizeof point);
}

static void gather_edges(void *context, const Triangle *triangle, Entity entity)
{
    Gathering *gathering = context;
    Vec3 normal = triangle_normal(triangle);
    if (gathering->edges.count >= MOST_EDGES)
        gathering->beam.limit = -1;
    for (int i = 0; i < 3 && !glms_vec3_eq(normal, 0); i++) {
        Edge edge = {{triangle->corners[i], triangle->corners[(i + 1) % 3]}, normal, entity};
        Id key = place_key(edge.ends[0], entity) + place_key(edge.ends[1], entity);
        uint32_t twin = id_map_get(&gathering->number_by_ends, key);
        if (twin) {
            gathering->edges.items[twin - 1].is_flat =
                glms_vec3_dot(gathering->edges.items[twin - 1].normal, normal) > 0.9999F;
        } else {
            array_push(&gathering->edges, edge);
            id_map_put(&gathering->number_by_ends, key, (uint32_t)gathering->edges.count);
        }
    }
}

static void offer(Candidates *candidates, SnapKind kind, const Edge *edge, Vec3 point)
{
    Vec2 at;
    if (!camera_project(candidates->camera, point, candidates->size, &at))
        return;
    float miss = glms_vec2_distance(at, candidates->pixel) / candidates->reach;
    if (miss <= 1)
        array_push(&candidates->all, (Candidate){miss + (kind == SNAP_EDGE),
                                                 {kind, {point, edge->normal, edge->entity}}});
}

/* A vertex is where two edges meet that do not run on in one line. */
static void list_candidates(const Gathering *gathering, Candidates *candidates)
{
    IdMap first_by_end = {0};
    for (uint32_t i = 0; i < gathering->edges.count; i++) {
        const Edge *edge = &gathering->edges.items[i];
        Vec3 whole = glms_vec3_sub(edge->ends[1], edge->ends[0]);
        Ray line = {edge->ends[0], vec3_normalize_or(whole, vec3_axis(0))};
        float along;
        if (!edge->is_flat && ray_nearest_on_line(gathering->beam.ray, line, &along))
            offer(candidates, SNAP_EDGE, edge,
                  ray_at(line, CLAMP(along, 0, glms_vec3_norm(whole))));
        for (int end = 0; end < 2 && !edge->is_flat; end++) {
            Id key = place_key(edge->ends[end], edge->entity);
            uint32_t first = id_map_get(&first_by_end, key);
            const Vec3 *other = gathering->edges.items[first ? first - 1 : i].ends;
            if (!first)
                id_map_put(&first_by_end, key, i + 1);
            else if (fabsf(glms_vec3_dot(
                         vec3_normalize_or(glms_vec3_sub(other[1], other[0]), line.direction),
                         line.direction)) < 0.9999F)
                offer(candidates, SNAP_VERTEX, edge, edge->ends[end]);
        }
    }
    id_map_free(&first_by_end);
}

/* Looked at from a hair nearer the pointer, so that the ray does not run along a face. */
static bool can_be_seen(const Surroundings *surroundings, const Candidates *view, Vec3 point)
{
    Vec2 at;
    camera_project(view->camera, point, view->size, &at);
    at = glms_vec2_add(at,
                       glms_vec2_scale(glms_vec2_normalize(glms_vec2_sub(view->pixel, at)), 0.05F));
    SurfacePoint cover =
        surroundings_cast(surroundings, SURFACES_SEEN, camera_ray(view->camera, at, view->size));
    return !cover.object ||
           camera_depth(view->camera, point) - camera_depth(view->camera, cover.position) <
               2 * camera_pixel_size(view->camera, point, view->size);
}

SnapPoint snap_find(const Surroundings *surroundings, const Camera *camera, Vec2 size, Vec2 pixel,
                    float reach)
{
    Ray ray = camera_ray(camera, pixel, size);
    SurfacePoint face = surroundings_cast(surroundings, SURFACES_SEEN, ray);
    float radius =
        reach * camera_pixel_size(camera, face.object ? face.position : ray_at(ray, 1), size);
    float distance = face.object ? glms_vec3_distance(face.position, ray.origin) : 1;
    Gathering gathering = {{ray, .limit = face.object ? distance + 8 * radius : INFINITY}};
    if (camera->lens.projection == PROJECTION_PERSPECTIVE && !face.object)
        gathering.beam.spread = radius;
    else
        gathering.beam.margin = glms_vec3_broadcast(radius);
    surroundings_search(surroundings, SURFACES_SEEN, &gathering.beam, gather_edges, &gathering);

    Candidates candidates = {camera, size, pixel, reach};
    if (gathering.edges.count < MOST_EDGES)
        list_candidates(&gathering, &candidates);
    array_sort(&candidates.all, compare_floats);
    SnapPoint found = {face.object ? SNAP_FACE : SNAP_NOTHING, face};
    for (size_t i = 0; i < MIN(candidates.all.count, MOST_TRIED) && found.kind <= SNAP_FACE; i++)
        if (can_be_seen(surroundings, &candidates, candidates.all.items[i].point.surface.position))
            found = candidates.all.items[i].point;
    found.surface.normal = face.object ? face.normal : found.surface.normal;
    array_free(&candidates.all);
    array_free(&gathering.edges);
    id_map_free(&gathering.number_by_ends);
    return found;
}
