/* bvh_walk.h: one ray's way through a tree, leaf by leaf:
 *
 *     BvhPending stack[BVH_STACK_SIZE];
 *     BvhWalk walk = bvh_walk(nodes, root, &ray, style, stack);
 *     for (uint32_t leaf; bvh_next_leaf(&walk, t_max, &leaf);)
 *         ...
 *
 * All of it is inlined, so a constant style leaves only its own branches in the caller. */
#pragma once

#include "trace/geometry/bvh.h"

#ifdef __x86_64__
#include <immintrin.h>
#define WITH_AVX2 __attribute__((target("avx2")))
#endif

enum { BVH_STACK_SIZE = (BVH_WIDTH - 1) * BVH_MAX_DEPTH + 1 };

/* Covers rounding, so that a grazed box is never missed (Ize, 2013). */
#define BVH_EXIT_MARGIN 1.0000005F

typedef struct {
    Vector origin, direction;
    Vector inverse; /* 1 / direction, finite even for a ray along an axis */
    float t_min;
    size_t near[3]; /* how many bytes into a node lie the planes that the ray meets first */
} BvhRay;

ALWAYS_INLINE BvhRay bvh_ray(Vector origin, Vector direction, float t_min)
{
    const size_t step = sizeof(float[BVH_WIDTH]);
    direction[3] = 1;
    Vector safe = select4(abs4(direction) > 1e-24F, direction, splat(1e-24F));
    size_t backwards = lanes_set(safe < 0);
    return (BvhRay){
        origin,
        direction,
        1 / safe,
        t_min,
        {(backwards & 1) * step, (2 + (backwards >> Y & 1)) * step, (4 + (backwards >> Z)) * step},
    };
}

/* The offsets of an axis's two rows of planes differ in one bit: flipping it gives the far row. */
ALWAYS_INLINE const float *bvh_planes(const BvhRay *ray, const BvhNode *node, int axis, bool far)
{
    return (const float *)((const char *)node + (ray->near[axis] ^ far * sizeof **node->planes));
}

/* The distances along the ray to four of a node's planes. */
ALWAYS_INLINE Float4 bvh_reach(const BvhRay *ray, const float *planes, int axis)
{
    Float4 four;
    memcpy(&four, planes, sizeof four);
    return (four - ray->origin[axis]) * ray->inverse[axis];
}

/* The children whose boxes the ray crosses, as bits. It is inside a box from when it has passed all
 * three near planes until it passes a far one. */
ALWAYS_INLINE unsigned bvh_test_children(const BvhRay *ray, const BvhNode *node, float t_max,
                                         float t_enter[BVH_WIDTH])
{
    unsigned crossed = 0;
#pragma GCC unroll 2
    for (int i = 0; i < BVH_WIDTH; i += 4) {
        Float4 enter = splat(ray->t_min);
        Float4 leave = splat(t_max);
#pragma GCC unroll 3
        for (int axis = X; axis <= Z; axis++) {
            enter = max4(bvh_reach(ray, bvh_planes(ray, node, axis, false) + i, axis), enter);
            leave = min4(bvh_reach(ray, bvh_planes(ray, node, axis, true) + i, axis), leave);
        }
        memcpy(t_enter + i, &enter, sizeof enter);
        crossed |= lanes_set(enter <= leave * BVH_EXIT_MARGIN) << i;
    }
    return crossed;
}

#ifdef WITH_AVX2
/* The same to the bit, with all eight children in one register. */
static inline WITH_AVX2 unsigned bvh_test_children_avx2(const BvhRay *ray, const BvhNode *node,
                                                        float t_max, float t_enter[BVH_WIDTH])
{
    __m256 enter = _mm256_set1_ps(ray->t_min);
    __m256 leave = _mm256_set1_ps(t_max);
#pragma GCC unroll 3
    for (int axis = X; axis <= Z; axis++) {
        __m256 near = _mm256_loadu_ps(bvh_planes(ray, node, axis, false));
        __m256 far = _mm256_loadu_ps(bvh_planes(ray, node, axis, true));
        enter = _mm256_max_ps((near - ray->origin[axis]) * ray->inverse[axis], enter);
        leave = _mm256_min_ps((far - ray->origin[axis]) * ray->inverse[axis], leave);
    }
    _mm256_storeu_ps(t_enter, enter);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(enter, leave * BVH_EXIT_MARGIN, _CMP_LE_OQ));
}
#endif

typedef struct {
    bool any_order; /* else leaves come roughly from near to far, which takes sorting */
    bool uses_avx2; /* only within a function that is WITH_AVX2 */
} BvhStyle;

/* A child that the ray enters at distance `t`, and that is yet to be visited. */
typedef struct {
    BvhLink link;
    float t;
} BvhPending;

typedef struct {
    const BvhNode *nodes;
    const BvhRay *ray;
    BvhStyle style;
    BvhPending *stack, *top;
} BvhWalk;

ALWAYS_INLINE BvhWalk bvh_walk(const BvhNode *nodes, BvhLink root, const BvhRay *ray,
                               BvhStyle style, BvhPending stack[BVH_STACK_SIZE])
{
    stack[0] = (BvhPending){root, ray->t_min};
    return (BvhWalk){nodes, ray, style, stack, stack + 1};
}

/* Returns the nearest of the `crossed` children, and stacks the rest, nearer above farther. */
ALWAYS_INLINE BvhLink bvh_order_children(BvhWalk *walk, const BvhNode *node, unsigned crossed,
                                         const float t_enter[BVH_WIDTH])
{
    int child = take_lane(&crossed);
    BvhPending nearest = {node->children[child], t_enter[child]};
    for (const BvhPending *first = walk->top; crossed;) {
        child = take_lane(&crossed);
        BvhPending other = {node->children[child], t_enter[child]};
        BvhPending *slot = walk->top++;
        if (walk->style.any_order) {
            *slot = other;
        } else if (other.t < nearest.t) {
            *slot = nearest;
            nearest = other;
        } else {
            for (; slot > first && slot[-1].t < other.t; slot--)
                *slot = slot[-1];
            *slot = other;
        }
    }
    return nearest.link;
}

ALWAYS_INLINE unsigned bvh_crossed_children(const BvhWalk *walk, const BvhNode *node, float t_max,
                                            float t_enter[BVH_WIDTH])
{
#ifdef WITH_AVX2
    if (walk->style.uses_avx2)
        return bvh_test_children_avx2(walk->ray, node, t_max, t_enter);
#endif
    return bvh_test_children(walk->ray, node, t_max, t_enter);
}

/* Unless any order will do, `t_max` may shrink between calls, as nearer hits are found. */
ALWAYS_INLINE bool bvh_next_leaf(BvhWalk *walk, float t_max, uint32_t *leaf)
{
    while (walk->top > walk->stack) {
        BvhPending next = *--walk->top;
        if (!walk->style.any_order && next.t > t_max)
            continue;
        for (BvhLink link = next.link;;) {
            if (link & BVH_LEAF) {
                *leaf = link - BVH_LEAF;
                return true;
            }
            const BvhNode *node = &walk->nodes[link];
            float t_enter[BVH_WIDTH];
            unsigned crossed = bvh_crossed_children(walk, node, t_max, t_enter);
            if (!crossed)
                break;
            link = bvh_order_children(walk, node, crossed, t_enter);
        }
    }
    return false;
}
