#include "trace/lights/emitters.h"

#include "trace/sampling.h"

#include <float.h>

/* Deeper than this, runs are halved by count, so that no layout makes the tree a long chain. */
enum { MAX_SPATIAL_DEPTH = 40 };

static Id triangle_key(uint32_t instance, uint32_t triangle)
{
    return (Id)(instance + 1) << 32 | triangle;
}

/* A guess from a few points. Where it misses a bright speck, the picture is noisier, not wrong. */
static float mean_brightness(const Geometry *geometry, const TraceMaterial *trace_material,
                             TrianglePoint spot)
{
    static const Vector points[] = {
        {0.34F, 0.33F, 0.33F}, {0.8F, 0.1F, 0.1F},   {0.1F, 0.8F, 0.1F},   {0.1F, 0.1F, 0.8F},
        {0.1F, 0.45F, 0.45F},  {0.45F, 0.1F, 0.45F}, {0.45F, 0.45F, 0.1F},
    };
    size_t count = trace_material->maps[MAP_EMISSIVE].pixels.data ? COUNT_OF(points) : 1;
    float sum = 0;
    for (size_t i = 0; i < count; i++) {
        spot.weights = points[i];
        sum += brightness(surface_emission(geometry, trace_material, &spot));
    }
    return sum / (float)count;
}

static void add_instance(Emitters *emitters, const Instance *instance, uint32_t index,
                         const TraceMaterial *trace_material)
{
    for (uint32_t triangle = 0; triangle < geometry_triangle_count(instance->geometry);
         triangle++) {
        Emitter emitter = {.instance = index, .triangle = triangle};
        const Vector *corners = emitter.corners;
        instance_triangle(instance, triangle, emitter.corners);
        Vector normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        emitter.area = length(normal) / 2;
        emitter.normal = normalize(instance->is_mirrored ? -normal : normal);
        TrianglePoint spot = {.instance = index, .triangle = triangle};
        emitter.power = emitter.area * mean_brightness(instance->geometry, trace_material, spot);
        if (emitter.power > 0 && emitter.power < INFINITY)
            array_push(&emitters->emitters, emitter);
    }
}

/* Parts the run across the middle of its longest side, and returns where the second part starts. */
static uint32_t partition(Emitter *emitters, uint32_t first, uint32_t end, Bounds centers)
{
    int axis = largest_axis(centers.max - centers.min);
    float plane = bounds_center(centers)[axis];
    uint32_t middle = first;
    for (uint32_t i = first; i < end; i++)
        if (bounds_center(bounds_of_corners(emitters[i].corners))[axis] < plane) {
            Emitter moved = emitters[i];
            emitters[i] = emitters[middle];
            emitters[middle++] = moved;
        }
    return middle;
}

static void build_branch(Emitters *emitters, uint32_t first, uint32_t end, int depth)
{
    Bounds bounds = BOUNDS_EMPTY;
    Bounds centers = BOUNDS_EMPTY;
    float power = 0;
    for (uint32_t i = first; i < end; i++) {
        Bounds own = bounds_of_corners(emitters->emitters.items[i].corners);
        bounds = bounds_union(bounds, own);
        centers = bounds_add(centers, bounds_center(own));
        power += emitters->emitters.items[i].power;
    }
    Vector half_size = (bounds.max - bounds.min) / 2;
    size_t node = emitters->nodes.count;
    array_push(&emitters->nodes,
               (EmitterNode){bounds_center(bounds), dot(half_size, half_size), power, first});
    if (end - first == 1)
        return;

    uint32_t middle = partition(emitters->emitters.items, first, end, centers);
    if (middle == first || middle == end || depth > MAX_SPATIAL_DEPTH)
        middle = first + (end - first) / 2;
    build_branch(emitters, first, middle, depth + 1);
    emitters->nodes.items[node].first_on_right = middle;
    emitters->nodes.items[node].right = (uint32_t)emitters->nodes.count;
    build_branch(emitters, middle, end, depth + 1);
}

void emitters_init(Emitters *emitters, const Accel *accel, const TraceMaterial *materials)
{
    *emitters = (Emitters){0};
    size_t room = MAX_EMITTERS;
    for (uint32_t i = 0; i < accel->instances.count; i++) {
        const Instance *instance = &accel->instances.items[i];
        const TraceMaterial *trace_material = &materials[instance->material.index];
        uint32_t count = geometry_triangle_count(instance->geometry);
        if (trace_material->glows && !trace_material->values->unlit && count <= room &&
            !(instance->flags & RENDERABLE_CAMERA_ONLY)) {
            add_instance(emitters, instance, i, trace_material);
            room -= count;
        }
    }

    uint32_t count = (uint32_t)emitters->emitters.count;
    if (count)
        build_branch(emitters, 0, count, 0);
    for (uint32_t i = 0; i < count; i++) {
        const Emitter *emitter = &emitters->emitters.items[i];
        id_map_put(&emitters->by_triangle, triangle_key(emitter->instance, emitter->triangle),
                   i + 1);
    }
}

void emitters_free(Emitters *emitters)
{
    array_free(&emitters->emitters);
    array_free(&emitters->nodes);
    id_map_free(&emitters->by_triangle);
}

/* The inverse square law, which within the branch's own extent says nothing. */
ALWAYS_INLINE float importance(const EmitterNode *node, Vector point)
{
    Vector offset = node->center - point;
    return node->power / MAX(dot(offset, offset), node->radius_squared);
}

ALWAYS_INLINE float chance_of_left(const EmitterNode *nodes, const EmitterNode *node, Vector point)
{
    float left = importance(node + 1, point);
    return left / (left + importance(&nodes[node->right], point));
}

/* Turns the chance of picking an emitter into a density over the directions that it covers. */
ALWAYS_INLINE float solid_angle_pdf(const Emitter *emitter, float chance, Vector offset)
{
    float distance_squared = dot(offset, offset);
    float cosine = fabsf(dot(offset, emitter->normal)) / sqrtf(distance_squared);
    return chance * distance_squared / (emitter->area * cosine);
}

HOT bool emitters_sample(const Emitters *emitters, Vector point, Float4 u, EmitterSample *sample)
{
    /* One number serves every choice: each time, the part that was taken is stretched to 1. */
    const EmitterNode *nodes = emitters->nodes.items;
    const EmitterNode *node = nodes;
    float choice = u[2];
    float chance = 1;
    while (node->right) {
        float left = chance_of_left(nodes, node, point);
        bool goes_left = choice < left;
        float share = goes_left ? left : 1 - left;
        choice = (goes_left ? choice : choice - left) / share;
        choice = MIN(choice, ALMOST_ONE);
        chance *= share;
        node = goes_left ? node + 1 : &nodes[node->right];
    }

    const Emitter *emitter = &emitters->emitters.items[node->first_on_right];
    Vector weights = sample_triangle(u[0], u[1]);
    Basis corners = {emitter->corners[0], emitter->corners[1], emitter->corners[2]};
    Vector position = basis_apply(&corners, weights);
    Vector offset = position - point;
    bool is_front = dot(offset, emitter->normal) < 0;
    /* Beyond what rounding can move the point or its triangle, as in accel.hit_point. */
    Vector extent = max4(max4(abs4(corners.x), abs4(corners.y)), abs4(corners.z));
    float clearance = 16 * FLT_EPSILON * dot(abs4(emitter->normal), extent);
    *sample = (EmitterSample){
        .spot = {weights, emitter->instance, emitter->triangle},
        .position = position + emitter->normal * (is_front ? clearance : -clearance),
        .direction = normalize(offset),
        .pdf = solid_angle_pdf(emitter, chance, offset),
        .is_front = is_front,
    };
    return sample->pdf > 0 && sample->pdf < INFINITY;
}

float emitters_pdf(const Emitters *emitters, Vector point, const TrianglePoint *spot,
                   Vector position)
{
    uint32_t found =
        id_map_get(&emitters->by_triangle, triangle_key(spot->instance, spot->triangle));
    if (!found)
        return 0;

    uint32_t index = found - 1;
    const EmitterNode *nodes = emitters->nodes.items;
    float chance = 1;
    for (const EmitterNode *node = nodes; node->right;) {
        float left = chance_of_left(nodes, node, point);
        bool goes_left = index < node->first_on_right;
        chance *= goes_left ? left : 1 - left;
        node = goes_left ? node + 1 : &nodes[node->right];
    }
    return solid_angle_pdf(&emitters->emitters.items[index], chance, position - point);
}
