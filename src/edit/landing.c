#include "edit/landing.h"

#include "scene/measure.h"

typedef struct {
    Box shaft; /* the space below the object's middle */
    float bottom, floor;
    size_t index;
} Faller;

/* Each of four cuts adds at most one corner to a triangle; the rest is room for rounding. */
typedef struct {
    Vec3 corners[16];
    size_t count;
} Polygon;

/* Keeps the part where side * (coordinate - limit) is not negative. */
static Polygon cut(const Polygon *polygon, int axis, float limit, float side)
{
    Polygon kept = {0};
    for (size_t i = 0; i < polygon->count && kept.count + 2 <= COUNT_OF(kept.corners); i++) {
        Vec3 a = polygon->corners[i];
        Vec3 b = polygon->corners[(i + 1) % polygon->count];
        float inside_a = side * (a.raw[axis] - limit);
        float inside_b = side * (b.raw[axis] - limit);
        if (inside_a >= 0)
            kept.corners[kept.count++] = a;
        if ((inside_a >= 0) != (inside_b >= 0))
            kept.corners[kept.count++] = glms_vec3_lerp(a, b, inside_a / (inside_a - inside_b));
    }
    return kept;
}

static bool boxes_overlap(Box a, Box b)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(a.min.raw[axis] <= b.max.raw[axis] && b.min.raw[axis] <= a.max.raw[axis]))
            return false;
    return true;
}

/* A triangle that reaches above the shaft is a wall beside the object, and no floor. */
static void land_on_triangle(Faller *faller, Polygon polygon)
{
    for (int axis = 0; axis < 3; axis += 2) {
        polygon = cut(&polygon, axis, faller->shaft.min.raw[axis], 1);
        polygon = cut(&polygon, axis, faller->shaft.max.raw[axis], -1);
    }
    float top = -INFINITY;
    for (size_t i = 0; i < polygon.count; i++)
        top = MAX(top, polygon.corners[i].y);
    if (top <= faller->shaft.max.y)
        faller->floor = MAX(faller->floor, top);
}

static void land_on_geometry(Faller *faller, const Geometry *geometry, Mat4 world_from_local)
{
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
        Vec3 corners[3];
        Box box = BOX_EMPTY;
        for (int corner = 0; corner < 3; corner++) {
            Vec3 local = geometry->positions[geometry->indices[3 * i + corner]];
            corners[corner] = mat4_point(world_from_local, local);
            box = box_add_point(box, corners[corner]);
        }
        if (box.max.y > faller->floor && boxes_overlap(box, faller->shaft))
            land_on_triangle(faller, (Polygon){{corners[0], corners[1], corners[2]}, 3});
    }
}

/* The shaft is a little narrow, so that a neighbour which only touches is passed. */
static Faller faller_of(const Scene *scene, Entity entity, size_t index)
{
    Box bounds = measure_exact_bounds(scene, entity);
    Vec3 margin = glms_vec3_scale(box_size(bounds), 0.005F);
    Box shaft = {glms_vec3_add(bounds.min, margin), glms_vec3_sub(bounds.max, margin)};
    shaft.min.y = -INFINITY;
    shaft.max.y = box_center(bounds).y + 1e-4F * glms_vec3_norm(box_size(bounds));
    return (Faller){shaft, bounds.min.y, -INFINITY, index};
}

static int compare_left_edges(const void *a, const void *b)
{
    float first = ((const Faller *)a)->shaft.min.x;
    float second = ((const Faller *)b)->shaft.min.x;
    return (first > second) - (first < second);
}

static size_t first_from(const Faller *sorted, size_t count, float x)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (sorted[middle].shaft.min.x < x)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

void landing_measure(const Scene *scene, const EntityArray *entities, float *falls)
{
    size_t count = entities->count;
    Faller *fallers = NEW(Faller, count);
    IdMap falling = {0};
    float widest = 0;
    for (size_t i = 0; i < count; i++) {
        Entity root = entities->items[i];
        fallers[i] = faller_of(scene, root, i);
        widest = MAX(widest, box_size(fallers[i].shaft).x);
        for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
            id_map_put(&falling, e, 1);
    }

    /* Sorted along X, so that each surface meets only the objects in its own strip. */
    array_sort_items(fallers, count, sizeof *fallers, compare_left_edges);
    for (size_t slot = 0; slot < scene->frame.renderables.count; slot++) {
        const Renderable *surface = &scene->frame.renderables.items[slot];
        if (!surface->geometry.index || id_map_get(&falling, (Entity)surface->id))
            continue;
        const Geometry *geometry = library_geometry(&scene->library, surface->geometry);
        Box box = box_transform(geometry->bounds, surface->world_from_local);
        for (size_t i = first_from(fallers, count, box.min.x - widest);
             i < count && fallers[i].shaft.min.x <= box.max.x; i++)
            if (box.max.y > fallers[i].floor && boxes_overlap(box, fallers[i].shaft))
                land_on_geometry(&fallers[i], geometry, surface->world_from_local);
    }

    for (size_t i = 0; i < count; i++)
        falls[fallers[i].index] =
            fallers[i].bottom - (isfinite(fallers[i].floor) ? fallers[i].floor : 0);
    id_map_free(&falling);
    memory_free(fallers);
}
