#include "trace/geometry/accel.h"

#include "frame/stamp.h"

/* Beyond this, the products in a triangle test overflow. Such things are left out. */
#define MAX_COORDINATE 1e18F

/* The point of the scene's box that is nearest to the camera. */
static Vec3 choose_origin(const Frame *frame)
{
    Box bounds = frame_bounds(frame);
    Vector eye = vector_of(camera_position(&frame->camera));
    if (box_is_empty(bounds))
        return vec3_of(eye);
    return vec3_of(min4(vector_of(bounds.max), max4(vector_of(bounds.min), eye)));
}

static bool is_within_reach(Bounds bounds)
{
    return (lanes_set((bounds.min > -MAX_COORDINATE) & (bounds.max < MAX_COORDINATE)) & 7) == 7;
}

/* A little generous, to cover the rounding of rays on their way into the instance's space. */
static Bounds instance_bounds(const Instance *instance)
{
    Box box = instance->geometry->bounds;
    const Basis *m = &instance->render_from_local;
    Vector center = basis_apply(m, vector_of(box_center(box))) + instance->position;
    Vector half_size = basis_reach(m, vector_of(box_size(box))) / 2;
    Vector extent = basis_reach(m, max4(abs4(vector_of(box.min)), abs4(vector_of(box.max))));
    half_size += (extent + abs4(instance->position)) * 1e-6F;
    return (Bounds){center - half_size, center + half_size};
}

/* The cofactors are the inverse transpose but for a factor, and exist even for a flattened object.
 * Taking out the scale first keeps their products from overflowing or vanishing. */
static Basis normal_matrix_of(Basis m, bool *is_mirrored)
{
    float size = largest3(max4(max4(abs4(m.x), abs4(m.y)), abs4(m.z)));
    m = (Basis){m.x / size, m.y / size, m.z / size};
    *is_mirrored = dot(cross(m.x, m.y), m.z) < 0;
    float sign = *is_mirrored ? -1 : 1;
    return (Basis){cross(m.y, m.z) * sign, cross(m.z, m.x) * sign, cross(m.x, m.y) * sign};
}

/* Any order will do that does not depend on how the scene came to be, so that its picture is the
 * same in the editor as after saving and loading. */
static int compare_instances(const void *first, const void *second)
{
    const Instance *a = first;
    const Instance *b = second;
    int order = compare_vectors(a->position, b->position);
    order = order ? order : compare_vectors(a->render_from_local.x, b->render_from_local.x);
    order = order ? order : compare_vectors(a->render_from_local.y, b->render_from_local.y);
    order = order ? order
                  : compare_vectors(vector_of(a->geometry->bounds.min),
                                    vector_of(b->geometry->bounds.min));
    return order ? order
                 : compare_vectors(vector_of(a->geometry->bounds.max),
                                   vector_of(b->geometry->bounds.max));
}

/* A geometry with so many triangles gets a tree that a later frame can use again. That makes rays
 * a little slower, which an edit is quicker to repay than a video's frame. */
enum { KEEP_NONE = INT32_MAX, KEEP_FOR_SEQUENCE = 1000, KEEP_FOR_EDITS = 16 };

static void add_instances(Accel *accel, const Frame *frame, uint32_t fewest_kept)
{
    uint32_t *uses = NEW(uint32_t, frame->library->geometries.count);
    for (size_t slot = 0; slot < frame->renderables.count; slot++)
        uses[frame->renderables.items[slot].geometry.index]++;

    for (size_t slot = 0; slot < frame->renderables.count; slot++) {
        const Renderable *renderable = &frame->renderables.items[slot];
        Instance instance = {
            .render_from_local = basis_of(renderable->world_from_local),
            .position = accel_point(accel, mat4_translation(renderable->world_from_local)),
            .geometry = frame_posed_geometry(frame, renderable->geometry, renderable->pose,
                                             &accel->deformed),
            .geometry_revision =
                frame->library->geometries.items[renderable->geometry.index].revision,
            .material = renderable->material,
            .flags = (uint8_t)renderable->flags,
        };
        if (!geometry_triangle_count(instance.geometry) ||
            !is_within_reach(instance_bounds(&instance)))
            continue;
        instance.normal_matrix =
            normal_matrix_of(instance.render_from_local, &instance.is_mirrored);

        /* No ray can be taken into the space of a flattened object, so that one is copied. */
        Mat4 inverse;
        bool is_kept = geometry_triangle_count(instance.geometry) >= fewest_kept;
        instance.is_shared = (uses[renderable->geometry.index] > 1 || is_kept) &&
                             !renderable->pose &&
                             mat4_invert_affine(renderable->world_from_local, &inverse);
        if (instance.is_shared)
            instance.local_from_render = basis_of(inverse);
        array_push(&accel->instances, instance);
    }
    array_sort(&accel->instances, compare_instances);
    memory_free(uses);
}

static void local_triangle(const Geometry *geometry, uint32_t triangle, Vector corners[3])
{
    for (size_t i = 0; i < 3; i++)
        corners[i] = vector_of(geometry->positions[geometry->indices[3 * (size_t)triangle + i]]);
}

void instance_triangle(const Instance *instance, uint32_t triangle, Vector corners[3])
{
    local_triangle(instance->geometry, triangle, corners);
    for (int i = 0; i < 3; i++)
        corners[i] = basis_apply(&instance->render_from_local, corners[i]) + instance->position;
}

/* In the space of the tree that holds the instance's triangles. */
static void stored_triangle(const Instance *instance, uint32_t triangle, Vector corners[3])
{
    if (instance->is_shared)
        local_triangle(instance->geometry, triangle, corners);
    else
        instance_triangle(instance, triangle, corners);
}

/* In doubles, since a sliver's normal is a small difference of large products. A triangle without
 * area gets NaN, and so is never hit. */
static Vector exact_normal(const Vector corners[3])
{
    double u[3];
    double v[3];
    for (int axis = X; axis <= Z; axis++) {
        u[axis] = (double)corners[1][axis] - corners[0][axis];
        v[axis] = (double)corners[2][axis] - corners[0][axis];
    }
    double x = u[Y] * v[Z] - u[Z] * v[Y];
    double y = u[Z] * v[X] - u[X] * v[Z];
    double z = u[X] * v[Y] - u[Y] * v[X];
    double scale = 1 / sqrt(x * x + y * y + z * z);
    return (Vector){(float)(x * scale), (float)(y * scale), (float)(z * scale)};
}

static uint32_t make_pack(Accel *accel, const BvhItem *items, uint32_t count)
{
    TrianglePack pack = {0};
    for (uint32_t lane = 0; lane < 4; lane++) {
        Vector corners[3] = {splat(NAN), splat(NAN), splat(NAN)};
        Vector normal = splat(NAN);
        if (lane < count) {
            const Instance *instance = &accel->instances.items[items[lane].owner];
            stored_triangle(instance, items[lane].index, corners);
            normal = exact_normal(corners);
            if (instance->is_mirrored && !instance->is_shared)
                normal = -normal;
            pack.instance[lane] = items[lane].owner;
            pack.triangle[lane] = items[lane].index;
        }
        for (int axis = X; axis <= Z; axis++) {
            for (int corner = 0; corner < 3; corner++)
                pack.corners[corner][axis][lane] = corners[corner][axis];
            pack.normal[axis][lane] = normal[axis];
        }
    }
    array_push(&accel->packs, pack);
    return (uint32_t)accel->packs.count - 1;
}

static uint32_t make_leaf(void *accel, const BvhItem *items, uint32_t count)
{
    return items->stands_alone ? INSTANCE_LEAF + items->owner : make_pack(accel, items, count);
}

typedef ARRAY(BvhItem) BvhItems;

static void list_triangles(const Accel *accel, uint32_t owner, BvhItems *items)
{
    const Instance *instance = &accel->instances.items[owner];
    uint32_t count = geometry_triangle_count(instance->geometry);
    array_reserve(items, items->count + count);
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        Vector corners[3];
        stored_triangle(instance, triangle, corners);
        array_push(items, (BvhItem){bounds_of_corners(corners), owner, triangle});
    }
}

/* Empties `items`. */
static BvhLink build_tree(Accel *accel, BvhItems *items)
{
    BvhBuilder builder = {&accel->nodes, make_leaf, accel};
    BvhLink root = bvh_build(&builder, items->items, (uint32_t)items->count);
    array_free(items);
    return root;
}

static void build_shared_trees(Accel *accel)
{
    SharedTrees *shared = &accel->shared;
    for (uint32_t i = 0; i < accel->instances.count; i++) {
        Instance *instance = &accel->instances.items[i];
        if (!instance->is_shared)
            continue;
        if (!id_map_get(&shared->number_by_revision, instance->geometry_revision)) {
            BvhItems triangles = {0};
            list_triangles(accel, i, &triangles);
            BvhLink root = build_tree(accel, &triangles);
            array_push(&shared->roots, root);
            id_map_put(&shared->number_by_revision, instance->geometry_revision,
                       (uint32_t)shared->roots.count);
        }
        instance->root =
            shared->roots
                .items[id_map_get(&shared->number_by_revision, instance->geometry_revision) - 1];
    }
    shared->node_count = accel->nodes.count;
    shared->pack_count = accel->packs.count;
}

static void build_top_tree(Accel *accel)
{
    BvhItems items = {0};
    for (uint32_t i = 0; i < accel->instances.count; i++) {
        const Instance *instance = &accel->instances.items[i];
        if (instance->is_shared)
            array_push(&items, (BvhItem){instance_bounds(instance), i, .stands_alone = true});
        else
            list_triangles(accel, i, &items);
    }
    if (items.count)
        accel->root = build_tree(accel, &items);
}

/* Keeps the shared trees of whatever `accel` held. */
static void build(Accel *accel, const Frame *frame, uint32_t fewest_kept)
{
    accel->instances.count = 0;
    accel->nodes.count = accel->shared.node_count;
    accel->packs.count = accel->shared.pack_count;
    arena_free(&accel->deformed);
    accel->origin = choose_origin(frame);
#ifdef __x86_64__
    accel->uses_avx2 = __builtin_cpu_supports("avx2");
#endif
    add_instances(accel, frame, fewest_kept);
    build_shared_trees(accel);
    build_top_tree(accel);
}

void accel_build(Accel *accel, const Frame *frame)
{
    *accel = (Accel){0};
    build(accel, frame, KEEP_NONE);
}

void accel_build_next(Accel *accel, const Frame *frame)
{
    build(accel, frame, KEEP_FOR_SEQUENCE);
}

/* Instances point into the library's array of geometries, which moves as it grows. */
void accel_follow(Accel *accel, const Frame *frame)
{
    uint64_t stamp =
        id_derive(stamp_of_placements(frame), (uintptr_t)frame->library->geometries.items);
    if (stamp != accel->followed_stamp)
        build(accel, frame, KEEP_FOR_EDITS);
    accel->followed_stamp = stamp;
}

void accel_free(Accel *accel)
{
    array_free(&accel->instances);
    array_free(&accel->packs);
    array_free(&accel->nodes);
    array_free(&accel->shared.roots);
    id_map_free(&accel->shared.number_by_revision);
    arena_free(&accel->deformed);
}
