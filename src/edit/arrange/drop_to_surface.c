/* An object's fall is its least clearance over any triangle that can hold it. A triangle can if it
 * is wholly clear below the object, or if the object has sunk into it. So a table is not lifted by
 * the chairs that are pushed under it, nor a sofa by its cushions. */
#include "edit/arrange/drop_to_surface.h"

#include "edit/arrange/falling_shape.h"

/* One part of a mesh. If its own object falls too, it is met where it was, and its fall is added:
 * two objects that start apart then never end up inside each other. */
typedef struct {
    const Geometry *geometry;
    const Mat4 *world_from_local;
    Box bounds;
    float fall;
} Surface;

typedef struct {
    ARRAY(Surface) surfaces;
    BoxTree tree;          /* where they have come to rest; one that has yet to fall is absent */
    IdMap first_surface;   /* by entity: 1 + an index into `surfaces` */
    U32Array next_surface; /* by surface: the same, for the entity's next part */
    Arena arena;           /* for geometries that are deformed */
} Ground;

/* One object on its way down. */
typedef struct {
    const Ground *ground;
    FallingShape *shape;
    Box shaft;    /* its box, a little narrow so that a neighbour which only touches is passed */
    float middle; /* the height up to which it may have sunk in */
    float fall;   /* the least so far */
    float rest;   /* the height of what stops it there */
} Descent;

static bool covers(Box outer, Box inner)
{
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.z <= inner.min.z &&
           inner.max.z <= outer.max.z;
}

/* A floor or a rug: it lies under all of the object, so there is no need to look for a cut. */
static bool is_floor(const Descent *descent, const Surface *surface)
{
    return surface->bounds.max.y <= descent->middle && covers(surface->bounds, descent->shaft);
}

static bool has_sunk_into(const Descent *descent, const Surface *surface)
{
    Box own = descent->shape->bounds;
    if (is_floor(descent, surface))
        return true;
    bool is_carried = covers(own, surface->bounds) && surface->bounds.min.y > own.min.y;
    for (uint32_t i = 0; !is_carried && i < geometry_triangle_count(surface->geometry); i++) {
        Triangle triangle = placed_triangle(surface->geometry, *surface->world_from_local, i);
        if (boxes_overlap(triangle_bounds(&triangle), descent->shaft) &&
            falling_shape_is_cut_by(descent->shape, &triangle))
            return true;
    }
    return false;
}

/* The top of the triangle within the shaft; -INFINITY if it cannot shorten the fall. */
static float top_if_nearer(const Descent *descent, const Surface *surface, const Triangle *triangle)
{
    Box box = triangle_bounds(triangle);
    Box shaft = descent->shaft;
    shaft.min.y = -INFINITY;
    float least_fall = descent->shaft.min.y - box.max.y + surface->fall;
    return least_fall < descent->fall && boxes_overlap(box, shaft)
               ? triangle_top_within(triangle, shaft)
               : -INFINITY;
}

static void stop_at(Descent *descent, float fall, float rest, Box *region)
{
    if (fall >= descent->fall)
        return;
    descent->fall = fall;
    descent->rest = rest;
    region->min.y = descent->shaft.min.y - fall;
}

static void land_foot(void *context, uint32_t index, Box *region)
{
    Descent *descent = context;
    const Surface *surface = &descent->ground->surfaces.items[index];
    Vec3 foot = descent->shape->foot;
    for (uint32_t i = 0; i < geometry_triangle_count(surface->geometry); i++) {
        Triangle triangle = placed_triangle(surface->geometry, *surface->world_from_local, i);
        if (isinf(top_if_nearer(descent, surface, &triangle)))
            continue;
        float clearance = triangle_clearance(&(Triangle){{foot, foot, foot}}, &triangle);
        if (clearance >= -descent->shape->slack || is_floor(descent, surface))
            stop_at(descent, clearance + surface->fall, foot.y - clearance - surface->fall, region);
    }
}

static void land_body(void *context, uint32_t index, Box *region)
{
    enum { UNKNOWN = -1 };
    Descent *descent = context;
    const Surface *surface = &descent->ground->surfaces.items[index];
    int has_sunk = UNKNOWN;
    for (uint32_t i = 0; i < geometry_triangle_count(surface->geometry); i++) {
        Triangle triangle = placed_triangle(surface->geometry, *surface->world_from_local, i);
        float top = top_if_nearer(descent, surface, &triangle);
        if (isinf(top))
            continue;
        float limit = descent->fall - surface->fall;
        float clearance = falling_shape_clearance(descent->shape, &triangle, limit);
        bool is_clear = clearance >= -descent->shape->slack;
        if (clearance == limit || (!is_clear && top > descent->middle))
            continue;
        if (!is_clear && has_sunk == UNKNOWN)
            has_sunk = has_sunk_into(descent, surface);
        if (is_clear || has_sunk)
            stop_at(descent, clearance + surface->fall, top - surface->fall, region);
    }
}

static Box shaft_of(Box bounds)
{
    Vec3 margin = glms_vec3_mul(box_size(bounds), VEC3(0.005F, 0, 0.005F));
    return (Box){glms_vec3_add(bounds.min, margin), glms_vec3_sub(bounds.max, margin)};
}

/* The foot alone goes first. On a level floor that is the answer, and rules out every triangle. */
static float find_fall(const Ground *ground, FallingShape *shape)
{
    Descent descent = {
        ground,   shape,   shaft_of(shape->bounds), box_center(shape->bounds).y + shape->slack,
        INFINITY, INFINITY};
    descent.shaft.max.y += shape->slack;
    Box column = descent.shaft;
    column.min.y = -INFINITY;
    column.max.y = INFINITY;
    box_tree_search(&ground->tree, (BoxSearch){column, true, land_foot, &descent});
    bool is_foot_free = isinf(descent.fall);
    column.min.y = shape->foot.y - descent.fall;
    box_tree_search(&ground->tree, (BoxSearch){column, true, land_body, &descent});

    /* With nothing under it the foot stops at the ground, unless the object rests below that. */
    return is_foot_free && descent.rest > 0 ? MIN(descent.fall, shape->foot.y) : descent.fall;
}

/* Takes the surfaces that lie over or under `reach`. */
static Ground ground_make(const Scene *scene, Box reach)
{
    Ground ground = {0};
    ARRAY(Box) boxes = {0};
    reach.min.y = -INFINITY;
    reach.max.y = INFINITY;
    for (size_t slot = 0; slot < scene->frame.renderables.count; slot++) {
        const Renderable *part = &scene->frame.renderables.items[slot];
        if (!part->geometry.index)
            continue;
        Box box = renderable_bounds(&scene->frame, part);
        if (box_is_empty(box) || !boxes_overlap(box, reach))
            continue;
        const Geometry *geometry =
            frame_posed_geometry(&scene->frame, part->geometry, part->pose, &ground.arena);
        array_push(&ground.surfaces, (Surface){geometry, &part->world_from_local, box});
        array_push(&boxes, box);
        array_push(&ground.next_surface, id_map_get(&ground.first_surface, (Entity)part->id));
        id_map_put(&ground.first_surface, (Entity)part->id, (uint32_t)boxes.count);
    }
    ground.tree = box_tree_make(boxes.items, boxes.count);
    array_free(&boxes);
    return ground;
}

static void ground_free(Ground *ground)
{
    array_free(&ground->surfaces);
    array_free(&ground->next_surface);
    id_map_free(&ground->first_surface);
    box_tree_free(&ground->tree);
    arena_free(&ground->arena);
}

/* Puts the object's own surfaces `fall` lower. An infinite fall takes them away. */
static void ground_lower(Ground *ground, const FallingShape *shape, float fall)
{
    const Scene *scene = shape->scene;
    for (Entity e = scene_first(scene, shape->root); e; e = scene_next(scene, e, shape->root)) {
        for (uint32_t number = id_map_get(&ground->first_surface, e); number;
             number = ground->next_surface.items[number - 1]) {
            ASSERT(ground->surfaces.items);
            Surface *surface = &ground->surfaces.items[number - 1];
            Box box = surface->bounds;
            surface->fall = fall;
            box.min.y -= fall;
            box.max.y -= fall;
            box_tree_set(&ground->tree, number - 1, isinf(fall) ? BOX_EMPTY : box);
        }
    }
}

typedef struct {
    FallingShape shape;
    size_t index; /* in the caller's list */
} Turn;

static int compare_feet(const void *a, const void *b)
{
    float first = ((const Turn *)a)->shape.foot.y;
    float second = ((const Turn *)b)->shape.foot.y;
    return (first > second) - (first < second);
}

void drop_measure_falls(const Scene *scene, const EntityArray *entities, float *falls)
{
    ARRAY(Turn) turns = {0};
    Box reach = BOX_EMPTY;
    for (size_t i = 0; i < entities->count; i++) {
        array_push(&turns, (Turn){falling_shape_make(scene, entities->items[i]), i});
        reach = box_union(reach, array_last(&turns).shape.bounds);
    }
    array_sort(&turns, compare_feet);

    Ground ground = ground_make(scene, reach);
    for (size_t i = 0; i < turns.count; i++)
        ground_lower(&ground, &turns.items[i].shape, INFINITY);
    for (size_t i = 0; i < turns.count; i++) {
        Turn *turn = &turns.items[i];
        falls[turn->index] = find_fall(&ground, &turn->shape);
        ground_lower(&ground, &turn->shape, falls[turn->index]);
        falling_shape_free(&turn->shape);
    }
    ground_free(&ground);
    array_free(&turns);
}
