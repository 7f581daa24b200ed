#include "render/outline.h"

/* Vertices at one place are often split for their normals or UVs, and differ by rounding. */
static uint64_t hash_place(Vec3 position, Vec3 center, float cells_per_metre)
{
    uint64_t cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell << 21 ^
               (uint64_t)lrintf((position.raw[axis] - center.raw[axis]) * cells_per_metre + 4096);
    return id_scramble(cell);
}

/* In a closed surface, each edge from a to b has a twin from b to a. So the sum of any
 * antisymmetric function of the edges is zero, and for a hash it is otherwise almost never zero.
 * The surface faces outwards if the signed volumes of the tetrahedra under its triangles add up to
 * more than nothing. If they nearly cancel, it is a thin shell such as a cup or a hoop, whose hull
 * would come out through its own wall. */
bool outline_suits_hull(const Geometry *geometry)
{
    Vec3 center = box_center(geometry->bounds);
    Vec3 size = box_size(geometry->bounds);
    if (!geometry_triangle_count(geometry) || !(glms_vec3_min(size) > 1e-30F))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(center.raw[axis]) > 0.55F * size.raw[axis])
            return false;

    float cells_per_metre = 8190 / glms_vec3_max(size);
    uint64_t unmatched = 0;
    double volume = 0, unsigned_volume = 0;
    for (size_t i = 0; i < geometry->index_count; i += 3) {
        Vec3 corners[3];
        uint64_t hashes[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = geometry->positions[geometry->indices[i + k]];
            hashes[k] = hash_place(corners[k], center, cells_per_metre);
        }
        for (int k = 0; k < 3; k++) {
            uint64_t a = hashes[k];
            uint64_t b = hashes[(k + 1) % 3];
            unmatched += a * id_scramble(b) - b * id_scramble(a);
        }
        float tetrahedron = glms_vec3_dot(corners[0], glms_vec3_cross(corners[1], corners[2]));
        volume += tetrahedron;
        unsigned_volume += fabsf(tetrahedron);
    }
    return unmatched == 0 && volume > unsigned_volume / 3;
}

static bool suits_hull(const Batch *batch, Meshes *meshes, const Library *library)
{
    if (batch->flags & BATCH_DEFORMED ||
        library_material(library, batch->material)->values.alpha_mode != ALPHA_OPAQUE)
        return false;
    GpuMesh *mesh = meshes_require(meshes, library, batch->geometry);
    if (!mesh->is_examined)
        mesh->has_hull = outline_suits_hull(library_geometry(library, batch->geometry));
    mesh->is_examined = true;
    return mesh->has_hull;
}

static Box with_hull(Box box)
{
    Vec3 margin = glms_vec3_scale(box_size(box), 0.035F);
    return (Box){glms_vec3_sub(box.min, margin), glms_vec3_add(box.max, margin)};
}

/* From inside, or where the near plane cuts the object open, the whole hull would show. */
static bool is_seen_from_outside(Box box, const Frustum *frustum)
{
    box = with_hull(box);
    Frustum lens = *frustum;
    lens.far_clip = frustum->near_clip;
    FrustumPlanes planes = frustum_planes(&lens);
    return frustum_overlap(&planes, &box) == OVERLAP_NONE;
}

static bool is_selected(const InstanceTable *instances, const Draw *draw)
{
    return instances->batches.items[draw->batch].flags & RENDERABLE_SELECTED;
}

static void add_hulls(DrawArray *hulls, const Draw *draw, const DrawList *list,
                      const InstanceTable *instances, const Frustum *frustum)
{
    for (uint32_t at = draw->first; at < draw->first + draw->count; at++) {
        if (!is_seen_from_outside(instances->box_of.items[list->slots.items[at]], frustum))
            continue;
        if (hulls->count && array_last(hulls).batch == draw->batch &&
            array_last(hulls).geometry.index == draw->geometry.index &&
            array_last(hulls).first + array_last(hulls).count == at)
            array_last(hulls).count++;
        else
            array_push(hulls, (Draw){draw->batch, at, 1, draw->geometry});
    }
}

static Box bounds_of(const DrawArray *draws, const DrawList *list, const InstanceTable *instances)
{
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < draws->count; i++) {
        const uint32_t *slots = &list->slots.items[draws->items[i].first];
        for (uint32_t k = 0; k < draws->items[i].count; k++)
            bounds = box_union(bounds, instances->box_of.items[slots[k]]);
    }
    return bounds;
}

void outline_update(Outline *outline, const DrawList *list, const InstanceTable *instances,
                    Meshes *meshes, const Library *library, const Frustum *frustum)
{
    DrawArray selected = {0};
    uint64_t object_count = 0;
    uint64_t triangle_count = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const DrawArray *draws = &list->layers[layer];
        for (size_t i = 0; i < draws->count && object_count <= MAX_HULL_OBJECTS; i++) {
            const Draw *draw = &draws->items[i];
            if (!is_selected(instances, draw))
                continue;
            GeometryHandle geometry = instances->batches.items[draw->batch].geometry;
            object_count += draw->count;
            triangle_count += (uint64_t)draw->count *
                              geometry_triangle_count(library_geometry(library, geometry));
            array_push(&selected, *draw);
        }
    }

    bool is_few = object_count <= MAX_HULL_OBJECTS;
    outline->bounds = is_few ? bounds_of(&selected, list, instances) : instances->bounds;
    outline->hulls.count = 0;
    if (is_few && triangle_count <= MAX_HULL_TRIANGLES)
        for (size_t i = 0; i < selected.count; i++)
            if (suits_hull(&instances->batches.items[selected.items[i].batch], meshes, library))
                add_hulls(&outline->hulls, &selected.items[i], list, instances, frustum);
    array_free(&selected);
}

Window outline_window(const Outline *outline, const Frustum *frustum, Vec2 size, float pixel_ratio)
{
    Mat4 clip_from_scene = frustum_clip_from_scene(frustum);
    Box box = with_hull(outline->bounds);
    Box seen = BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        Vec3 corner = VEC3((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                           (i & 4 ? box.max : box.min).z);
        Vec4 clip =
            glms_mat4_mulv(clip_from_scene, glms_vec4(glms_vec3_sub(corner, frustum->origin), 1));
        if (!(clip.w > 0))
            return (Window){0, 0, size.x, size.y};
        seen = box_add_point(seen, glms_vec3_divs(glms_vec3(clip), clip.w));
    }

    Vec2 low;
    Vec2 high;
    for (int axis = 0; axis < 2; axis++) {
        float side = size.raw[axis];
        float from = floorf((seen.min.raw[axis] + 1) / 2 * side - 3 * pixel_ratio);
        float to = ceilf((seen.max.raw[axis] + 1) / 2 * side + 3 * pixel_ratio);
        low.raw[axis] = CLAMP(from, 0, side);
        high.raw[axis] = CLAMP(to, low.raw[axis], side);
    }
    return (Window){low.x, low.y, high.x - low.x, high.y - low.y};
}
