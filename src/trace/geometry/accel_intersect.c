#include "trace/geometry/accel.h"

#include "trace/geometry/bvh_walk.h"

#include <float.h>

#define NO_INSTANCE UINT32_MAX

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

ALWAYS_INLINE Projector projector_for(const BvhRay *ray)
{
    int along = largest_axis(abs4(ray->direction));
    int first = along == X;
    int second = Z - (along == Z);
    Vector slopes = ray->direction * ray->inverse[along];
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

/* Replaces `hit` if the ray is stopped by one of four triangles before `hit->t`. The ray is in the
 * space of `instance`, or with NO_INSTANCE in the acceleration structure's. */
ALWAYS_INLINE bool intersect_pack(const Accel *accel, uint32_t index, const BvhRay *ray,
                                  uint32_t instance, const HitFilter *filter, BvhStyle style,
                                  Hit *hit)
{
    const TrianglePack *pack = &accel->packs.items[index];
    __builtin_prefetch(pack->triangle);

    /* The ray's line is inside a triangle if it is on the same side of all three edges. */
    Projector projector = projector_for(ray);
    Projected a = project(&projector, pack->corners[0]);
    Projected b = project(&projector, pack->corners[1]);
    Projected c = project(&projector, pack->corners[2]);
    Float4 u = edge_area(b, c);
    Float4 v = edge_area(c, a);
    Float4 w = edge_area(a, b);
    Int4 is_inside = (min4(min4(u, v), w) >= 0) ^ (max4(max4(u, v), w) <= 0);
    if (!lanes_set(is_inside))
        return false;

    /* The distance comes from the plane's equation, whose error accel.hit_point can bound. */
    const Float4 *n = pack->normal;
    const Float4 *p = pack->corners[0];
    Float4 height = n[X] * (p[X] - ray->origin[X]) + n[Y] * (p[Y] - ray->origin[Y]) +
                    n[Z] * (p[Z] - ray->origin[Z]);
    Float4 rate = n[X] * ray->direction[X] + n[Y] * ray->direction[Y] + n[Z] * ray->direction[Z];
    Float4 t = height / rate;

    unsigned lanes = lanes_set(is_inside & (t > ray->t_min) & (t < hit->t));
    if (style.any_order && !filter)
        return lanes != 0;

    bool found = false;
    while (lanes) {
        int lane = take_lane(&lanes);
        if (t[lane] >= hit->t)
            continue;
        Vector areas = {u[lane], v[lane], w[lane]};
        TrianglePoint spot = {areas / sum3(areas),
                              instance == NO_INSTANCE ? pack->instance[lane] : instance,
                              pack->triangle[lane]};
        bool is_front = rate[lane] < 0;
        if (!filter ||
            filter->stops(filter->context, &(Hit){spot, t[lane], is_front, pack, lane})) {
            *hit = (Hit){spot, t[lane], is_front, pack, lane};
            found = true;

            /* Shading will want the triangle's vertices. They can be on their way meanwhile. */
            const Geometry *geometry = accel->instances.items[spot.instance].geometry;
            __builtin_prefetch(&geometry->indices[3 * (size_t)spot.triangle]);
        }
    }
    return found;
}

/* A NaN would pass every box test, even those of unused children. */
ALWAYS_INLINE bool is_sound(const BvhRay *ray)
{
    return (lanes_set(abs4(ray->origin + ray->direction) < INFINITY) & 7) == 7;
}

ALWAYS_INLINE bool intersect_instance(const Accel *accel, uint32_t index, const AccelRay *query,
                                      const HitFilter *filter, BvhStyle style, Hit *hit)
{
    /* The direction is not made unit again, so that t means the same in both spaces. */
    const Instance *instance = &accel->instances.items[index];
    const Basis *local_from_render = &instance->local_from_render;
    BvhRay ray = bvh_ray(basis_apply(local_from_render, query->origin - instance->position),
                         basis_apply(local_from_render, query->direction), query->t_min);
    if (!is_sound(&ray))
        return false;

    BvhPending stack[BVH_STACK_SIZE];
    BvhWalk walk = bvh_walk(accel->nodes.items, instance->root, &ray, style, stack);
    bool found = false;
    for (uint32_t leaf; !(found && style.any_order) && bvh_next_leaf(&walk, hit->t, &leaf);)
        found |= intersect_pack(accel, leaf, &ray, index, filter, style, hit);
    return found;
}

/* In any order, it ends at the first hit, and need not describe it. */
ALWAYS_INLINE bool intersect(const Accel *accel, const AccelRay *query, const HitFilter *filter,
                             BvhStyle style, Hit *hit)
{
    BvhRay ray = bvh_ray(query->origin, query->direction, query->t_min);
    if (!accel->instances.count || !is_sound(&ray))
        return false;

    BvhPending stack[BVH_STACK_SIZE];
    BvhWalk walk = bvh_walk(accel->nodes.items, accel->root, &ray, style, stack);
    hit->t = MIN(query->t_max, FLT_MAX / 2);
    bool found = false;
    for (uint32_t leaf; !(found && style.any_order) && bvh_next_leaf(&walk, hit->t, &leaf);)
        found |= leaf & INSTANCE_LEAF
                     ? intersect_instance(accel, leaf - INSTANCE_LEAF, query, filter, style, hit)
                     : intersect_pack(accel, leaf, &ray, NO_INSTANCE, filter, style, hit);
    return found;
}

/* Each of these gets its own copy of the walk, without the tests that only the others need. */
#ifdef WITH_AVX2
static WITH_AVX2 bool intersect_avx2(const Accel *accel, const AccelRay *ray,
                                     const HitFilter *filter, Hit *hit)
{
    return intersect(accel, ray, filter, (BvhStyle){.uses_avx2 = true}, hit);
}

static WITH_AVX2 bool is_blocked_avx2(const Accel *accel, const AccelRay *ray,
                                      const HitFilter *filter)
{
    Hit hit;
    return intersect(accel, ray, filter, (BvhStyle){.any_order = true, .uses_avx2 = true}, &hit);
}
#endif

bool accel_intersect(const Accel *accel, const AccelRay *ray, const HitFilter *filter, Hit *hit)
{
#ifdef WITH_AVX2
    if (accel->uses_avx2)
        return intersect_avx2(accel, ray, filter, hit);
#endif
    return intersect(accel, ray, filter, (BvhStyle){0}, hit);
}

bool accel_is_blocked(const Accel *accel, const AccelRay *ray, const HitFilter *filter)
{
#ifdef WITH_AVX2
    if (accel->uses_avx2)
        return is_blocked_avx2(accel, ray, filter);
#endif
    Hit hit;
    return intersect(accel, ray, filter, (BvhStyle){.any_order = true}, &hit);
}

ALWAYS_INLINE Vector lane_of(const Float4 axes[3], int lane)
{
    return (Vector){axes[X][lane], axes[Y][lane], axes[Z][lane]};
}

/* Each operation errs by at most half an epsilon of the numbers in it. Finding the point, and then
 * testing the next ray against its triangle, takes about a dozen in a row. Only the part of the
 * error along the normal matters, so a floor may be kilometres wide and still need no clearance. */
HOT HitPoint accel_hit_point(const Accel *accel, const Hit *hit)
{
    const float error = 6 * FLT_EPSILON;
    Vector a = lane_of(hit->pack->corners[0], hit->lane);
    Vector b = lane_of(hit->pack->corners[1], hit->lane);
    Vector c = lane_of(hit->pack->corners[2], hit->lane);
    Vector normal = lane_of(hit->pack->normal, hit->lane);
    Vector position = a + ((b - a) * hit->spot.weights[1] + (c - a) * hit->spot.weights[2]);
    Vector extent = max4(max4(abs4(a), abs4(b)), abs4(c));

    const Instance *instance = &accel->instances.items[hit->spot.instance];
    if (!instance->is_shared)
        return (HitPoint){position, normal, error * dot(abs4(normal), extent)};

    /* Rounding happens on the way out of the instance's space, and again on the way back in. */
    Vector accel_normal = basis_project(&instance->local_from_render, normal);
    Vector accel_extent = basis_reach(&instance->render_from_local, extent);
    float out = dot(abs4(accel_normal), accel_extent + abs4(instance->position));
    float back = dot(abs4(normal), basis_reach(&instance->local_from_render, accel_extent));
    float scale = 1 / length(accel_normal);
    return (HitPoint){basis_apply(&instance->render_from_local, position) + instance->position,
                      accel_normal * scale, error * (out + back) / 2 * scale};
}
