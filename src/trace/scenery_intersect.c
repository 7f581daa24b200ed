#include "trace/scenery.h"

#include <float.h>

#define NO_INSTANCE UINT32_MAX

/* A ray in the space of one tree of triangles. */
typedef struct {
    Vector origin, direction, inverse_direction;
    uint32_t instance; /* whose space that is; NO_INSTANCE for the scenery's */
} LocalRay;

/* Slides points along a ray onto a plane through its origin, where the ray is the point (0, 0).
 * The plane lies across `along`, the axis that the ray follows most. */
typedef struct {
    size_t first, second, along;
    Float4 origin[3]; /* in that order of axes */
    Float4 slope[2];
} Projector;

typedef struct {
    Float4 x, y;
} Projected;

ALWAYS_INLINE Projector projector_for(const LocalRay *ray)
{
    int along = largest_axis(abs4(ray->direction));
    int first = along == X;
    int second = Z - (along == Z);
    Vector slopes = ray->direction * ray->inverse_direction[along];
    return (Projector){
        first,
        second,
        along,
        {splat(ray->origin[first]), splat(ray->origin[second]), splat(ray->origin[along])},
        {splat(slopes[first]), splat(slopes[second])},
    };
}

ALWAYS_INLINE Projected project(const Projector *p, const Float4 corner[3])
{
    Float4 depth = corner[p->along] - p->origin[2];
    return (Projected){corner[p->first] - p->origin[0] - p->slope[0] * depth,
                       corner[p->second] - p->origin[1] - p->slope[1] * depth};
}

/* Twice the signed area between an edge and the ray. The triangle across the edge computes the
 * same products, and so exactly the opposite number: the ray is inside one or the other (Woop,
 * Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013). */
ALWAYS_INLINE Float4 edge_area(Projected from, Projected to)
{
    return from.x * to.y - from.y * to.x;
}

/* Replaces `hit` if the ray is stopped by one of four triangles before `hit->t`. */
ALWAYS_INLINE bool intersect_pack(const TrianglePack *pack, const SceneryRay *query,
                                  const LocalRay *ray, const Projector *projector, Hit *hit)
{
    __builtin_prefetch(pack->triangle);

    /* The ray's line is inside a triangle if it is on the same side of all three edges. */
    Projected a = project(projector, pack->corners[0]);
    Projected b = project(projector, pack->corners[1]);
    Projected c = project(projector, pack->corners[2]);
    Float4 u = edge_area(b, c);
    Float4 v = edge_area(c, a);
    Float4 w = edge_area(a, b);
    Int4 is_inside = (min4(min4(u, v), w) >= 0) ^ (max4(max4(u, v), w) <= 0);
    if (!lanes_set(is_inside))
        return false;

    /* The distance comes from the plane's equation, whose error scenery_hit_point can bound. */
    const Float4 *n = pack->normal;
    const Float4 *p = pack->corners[0];
    Float4 height = n[X] * (p[X] - ray->origin[X]) + n[Y] * (p[Y] - ray->origin[Y]) +
                    n[Z] * (p[Z] - ray->origin[Z]);
    Float4 rate = n[X] * ray->direction[X] + n[Y] * ray->direction[Y] + n[Z] * ray->direction[Z];
    Float4 t = height / rate;

    bool found = false;
    for (unsigned lanes = lanes_set(is_inside & (t > query->t_min) & (t < hit->t)); lanes;) {
        int lane = take_lane(&lanes);
        if (t[lane] >= hit->t)
            continue;
        Vector areas = {u[lane], v[lane], w[lane]};
        uint32_t instance = ray->instance == NO_INSTANCE ? pack->instance[lane] : ray->instance;
        Hit candidate = {
            {areas / sum3(areas), instance, pack->triangle[lane]},
            t[lane],
            rate[lane] < 0,
            pack,
            lane,
        };
        if (!query->is_stopped_by || query->is_stopped_by(query->context, &candidate)) {
            *hit = candidate;
            found = true;
        }
    }
    return found;
}

ALWAYS_INLINE bool intersect_triangles(const Scenery *scenery, BvhLink root,
                                       const SceneryRay *query, const LocalRay *ray,
                                       bool any_will_do, Hit *hit)
{
    BvhPending stack[BVH_STACK_SIZE];
    BvhWalk walk = bvh_walk(scenery->nodes.items, root, ray->origin, ray->inverse_direction,
                            query->t_min, stack);
    Projector projector = projector_for(ray);
    bool found = false;
    for (uint32_t leaf; bvh_next_leaf(&walk, hit->t, &leaf);) {
        if (!intersect_pack(&scenery->packs.items[leaf], query, ray, &projector, hit))
            continue;
        if (any_will_do)
            return true;
        found = true;

        /* Shading will want the triangle's vertices. They can be on their way meanwhile. */
        const Geometry *geometry = scenery->instances.items[hit->spot.instance].geometry;
        __builtin_prefetch(&geometry->indices[3 * (size_t)hit->spot.triangle]);
    }
    return found;
}

/* The direction is not made unit again, so that t means the same in both spaces. */
ALWAYS_INLINE LocalRay enter_instance(const Instance *instance, uint32_t index,
                                      const SceneryRay *ray)
{
    Vector direction = basis_apply(&instance->local_from_scenery, ray->direction);
    return (LocalRay){basis_apply(&instance->local_from_scenery, ray->origin - instance->position),
                      direction, bvh_invert_direction(direction), index};
}

/* Inlined into both its callers, so that each gets a version without the other's tests. */
ALWAYS_INLINE bool intersect(const Scenery *scenery, const SceneryRay *query, bool any_will_do,
                             Hit *hit)
{
    LocalRay ray = {query->origin, query->direction, bvh_invert_direction(query->direction),
                    NO_INSTANCE};
    hit->t = MIN(query->t_max, FLT_MAX / 2);

    /* A NaN would pass every box test, even those of unused children. */
    if (!isfinite(sum3(ray.origin + ray.direction)))
        return false;

    bool found = scenery->has_unshared && intersect_triangles(scenery, scenery->unshared_root,
                                                              query, &ray, any_will_do, hit);
    if (!scenery->has_shared)
        return found;

    BvhPending stack[BVH_STACK_SIZE];
    BvhWalk walk = bvh_walk(scenery->nodes.items, scenery->shared_root, ray.origin,
                            ray.inverse_direction, query->t_min, stack);
    for (uint32_t index; !(found && any_will_do) && bvh_next_leaf(&walk, hit->t, &index);) {
        const Instance *instance = &scenery->instances.items[index];
        LocalRay local = enter_instance(instance, index, query);
        if (isfinite(sum3(local.origin + local.direction)))
            found |= intersect_triangles(scenery, instance->root, query, &local, any_will_do, hit);
    }
    return found;
}

bool scenery_intersect(const Scenery *scenery, const SceneryRay *ray, Hit *hit)
{
    return intersect(scenery, ray, false, hit);
}

bool scenery_is_blocked(const Scenery *scenery, const SceneryRay *ray)
{
    Hit hit;
    return intersect(scenery, ray, true, &hit);
}

ALWAYS_INLINE Vector lane_of(const Float4 axes[3], int lane)
{
    return (Vector){axes[X][lane], axes[Y][lane], axes[Z][lane]};
}

/* The largest that each coordinate of m * v can be, for any v within `extent` of zero. */
ALWAYS_INLINE Vector reach_under(const Basis *m, Vector extent)
{
    return abs4(m->x) * extent[X] + abs4(m->y) * extent[Y] + abs4(m->z) * extent[Z];
}

/* Each operation errs by at most half an epsilon of the numbers in it. Finding the point, and then
 * testing the next ray against its triangle, takes about a dozen in a row. Only the part of the
 * error along the normal matters, so a floor may be kilometres wide and still need no clearance. */
HitPoint scenery_hit_point(const Scenery *scenery, const Hit *hit)
{
    const float error = 6 * FLT_EPSILON;
    Vector a = lane_of(hit->pack->corners[0], hit->lane);
    Vector b = lane_of(hit->pack->corners[1], hit->lane);
    Vector c = lane_of(hit->pack->corners[2], hit->lane);
    Vector normal = lane_of(hit->pack->normal, hit->lane);
    Vector position = a + ((b - a) * hit->spot.weights[1] + (c - a) * hit->spot.weights[2]);
    Vector extent = max4(max4(abs4(a), abs4(b)), abs4(c));

    const Instance *instance = &scenery->instances.items[hit->spot.instance];
    if (!instance->is_shared)
        return (HitPoint){position, normal, error * dot(abs4(normal), extent)};

    /* Rounding happens on the way out of the instance's space, and again on the way back in. */
    Vector scenery_normal = basis_project(&instance->local_from_scenery, normal);
    Vector scenery_extent = reach_under(&instance->scenery_from_local, extent);
    float out = dot(abs4(scenery_normal), scenery_extent + abs4(instance->position));
    float back = dot(abs4(normal), reach_under(&instance->local_from_scenery, scenery_extent));
    float scale = 1 / length(scenery_normal);
    return (HitPoint){basis_apply(&instance->scenery_from_local, position) + instance->position,
                      scenery_normal * scale, error * (out + back) / 2 * scale};
}
