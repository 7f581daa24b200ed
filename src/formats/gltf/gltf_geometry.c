#include "formats/gltf/gltf_geometry.h"

#include "formats/gltf/gltf_constants.h"

static Topology topology_of(PrimitiveMode mode)
{
    return mode == MODE_POINTS     ? TOPOLOGY_POINTS
           : mode < MODE_TRIANGLES ? TOPOLOGY_LINES
                                   : TOPOLOGY_TRIANGLES;
}

/* Which of a strip's, fan's or loop's `count` indices is corner `k` of element `i`. */
static uint32_t place_in_chain(PrimitiveMode mode, uint32_t i, uint32_t k, uint32_t count)
{
    if (mode == MODE_TRIANGLE_FAN)
        return k == 2 ? 0 : i + k + 1;
    if (mode == MODE_TRIANGLE_STRIP && i % 2 == 1 && k > 0) /* every other one winds backwards */
        return i + 3 - k;
    return (i + k) % count;
}

/* Makes a list of separate points, lines or triangles. */
static void set_indices(Gltf *gltf, const Json *where, PrimitiveMode mode, GltfArray given,
                        Geometry *geometry)
{
    uint32_t size = geometry->topology;
    const uint32_t *chain = given.items;
    if (mode == MODE_POINTS || mode == MODE_LINES || mode == MODE_TRIANGLES || given.count < size) {
        if (given.count % size)
            gltf_warn(gltf, where, "its last %u indices make no whole element", given.count % size);
        geometry->indices = chain;
        geometry->index_count = given.count - given.count % size;
        return;
    }
    uint32_t element_count = mode == MODE_LINE_LOOP ? given.count : given.count - size + 1;
    if (!gltf_spend(gltf, where, (uint64_t)element_count * size * sizeof(uint32_t)))
        return;
    uint32_t *indices = ARENA_NEW(gltf->arena, uint32_t, (size_t)element_count * size);
    for (uint32_t i = 0; i < element_count; i++)
        for (uint32_t k = 0; k < size; k++)
            indices[geometry->index_count++] = chain[place_in_chain(mode, i, k, given.count)];
    geometry->indices = indices;
}

static void fill_awaited_normals(const Geometry *geometry, GltfArray normals)
{
    for (uint32_t i = 0; i < geometry_triangle_count(geometry); i++) {
        const uint32_t *corners = geometry->indices + 3 * (size_t)i;
        Vec3 a = geometry->positions[corners[0]];
        Vec3 normal = glms_vec3_cross(glms_vec3_sub(geometry->positions[corners[1]], a),
                                      glms_vec3_sub(geometry->positions[corners[2]], a));
        normal = vec3_normalize_or(normal, VEC3(0, 0, 0));
        for (int k = 0; k < 3 && !glms_vec3_eq(normal, 0); k++) {
            if (normals.is_awaiting_normal[corners[k]])
                ((Vec3 *)normals.items)[corners[k]] = normal; /* a repaired array is our own */
            normals.is_awaiting_normal[corners[k]] = false;
        }
    }
}

static void read_shading_attributes(Gltf *gltf, Primitive *primitive, Geometry *geometry)
{
    GltfArray normals = primitive_read_attribute(gltf, primitive, "NORMAL", ROLE_NORMAL);
    if (normals.is_awaiting_normal)
        fill_awaited_normals(geometry, normals);
    geometry->normals = normals.items;
    if (geometry->normals)
        geometry->tangents =
            primitive_read_attribute(gltf, primitive, "TANGENT", ROLE_TANGENT).items;
    for (int set = 0; set < UV_SET_COUNT; set++)
        geometry->uvs[set] =
            primitive_read_attribute(gltf, primitive, gltf_uv_name(set), ROLE_UV).items;
    geometry->colors = primitive_read_attribute(gltf, primitive, "COLOR_0", ROLE_COLOR).items;
    geometry->custom = primitive_read_custom(gltf, primitive);
}

static const void *pick(Gltf *gltf, const void *items, size_t size, const U32Array *chosen)
{
    if (!items)
        return NULL;
    uint8_t *picked = arena_alloc_uninitialized(gltf->arena, chosen->count, size);
    for (size_t i = 0; i < chosen->count; i++)
        memcpy(picked + i * size, (const uint8_t *)items + chosen->items[i] * size, size);
    return picked;
}

/* Some exporters give all primitives one pool of vertices. Each then keeps only those that it uses,
 * or whatever draws or exports them would handle the whole pool once for each. Returns those. */
static U32Array drop_unused_vertices(Gltf *gltf, Geometry *geometry)
{
    IdMap number_by_vertex = {0};
    U32Array used = {0};
    uint32_t *indices = ARENA_NEW(gltf->arena, uint32_t, geometry->index_count);
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        uint32_t vertex = geometry->indices[i];
        if (!id_map_get(&number_by_vertex, vertex)) {
            array_push(&used, vertex);
            id_map_put(&number_by_vertex, vertex, (uint32_t)used.count);
        }
        indices[i] = id_map_get(&number_by_vertex, vertex) - 1;
    }
    geometry->indices = indices;
    geometry->vertex_count = (uint32_t)used.count;
    geometry->positions = pick(gltf, geometry->positions, sizeof(Vec3), &used);
    geometry->normals = pick(gltf, geometry->normals, sizeof(Vec3), &used);
    geometry->tangents = pick(gltf, geometry->tangents, sizeof(Vec4), &used);
    geometry->colors = pick(gltf, geometry->colors, sizeof(Vec4), &used);
    for (int set = 0; set < UV_SET_COUNT; set++)
        geometry->uvs[set] = pick(gltf, geometry->uvs[set], sizeof(Vec2), &used);
    geometry->custom.values =
        pick(gltf, geometry->custom.values, geometry->custom.width * sizeof(float), &used);
    id_map_free(&number_by_vertex);
    return used;
}

/* Leaves `index_count` at 0 if there is nothing to draw. */
static void build(Gltf *gltf, Primitive *primitive, PrimitiveMode mode, const ModelRig *rig,
                  Geometry *geometry)
{
    enum {
        LARGEST_VERTEX_SIZE = 2 * sizeof(Vec3) + 2 * sizeof(Vec4) + UV_SET_COUNT * sizeof(Vec2)
    };
    geometry->positions =
        primitive_read_attribute(gltf, primitive, "POSITION", ROLE_POSITION).items;
    geometry->vertex_count = primitive->vertex_count;
    if (!geometry->positions) {
        gltf_warn(gltf, primitive->json, "it has no positions, and is left out");
        return;
    }
    if (primitive->draco.index_count) /* Draco turns strips into lists */
        mode = MODE_TRIANGLES;
    geometry->topology = topology_of(mode);
    set_indices(gltf, primitive->json, mode, primitive_read_indices(gltf, primitive), geometry);

    bool is_mostly_unused = geometry->index_count < geometry->vertex_count;
    size_t cost = sizeof(uint32_t) + (is_mostly_unused ? LARGEST_VERTEX_SIZE : 0);
    if (!geometry->index_count ||
        !gltf_spend(gltf, primitive->json, (uint64_t)geometry->index_count * cost))
        return;
    read_shading_attributes(gltf, primitive, geometry);
    U32Array used = is_mostly_unused ? drop_unused_vertices(gltf, geometry) : (U32Array){0};
    if (rig)
        gltf_read_deformable(gltf, primitive, rig, used.items, geometry);
    array_free(&used);
    geometry->bounds = geometry_find_bounds(geometry);
}

/* A hash of all that an undeformed geometry is made from. */
static Id source_key(const Json *primitive, PrimitiveMode mode)
{
    const Json *draco = json_get(json_get(primitive, "extensions"), "KHR_draco_mesh_compression");
    const double sources[] = {mode, json_number_or(json_get(primitive, "indices"), -1),
                              json_number_or(json_get(draco, "bufferView"), -1)};
    Id key = bytes_hash((Bytes){(const uint8_t *)sources, sizeof sources});
    const Json *attributes = json_get(primitive, "attributes");
    for (size_t i = 0; json_is(attributes, JSON_OBJECT) && i < attributes->count; i++) {
        double accessor = json_number_or(&attributes->items[i], -1); /* a sum, for any order */
        key += id_derive(bytes_hash(bytes_of(attributes->items[i].key)),
                         bytes_hash((Bytes){(const uint8_t *)&accessor, sizeof accessor}));
    }
    return key;
}

int32_t gltf_read_geometry(Gltf *gltf, const Json *json, const ModelRig *rig)
{
    gltf_require(gltf, json, "attributes");
    uint32_t mode = gltf_integer(gltf, json, "mode", MODE_TRIANGLES);
    if (mode > MODE_TRIANGLE_FAN)
        gltf_note_fault(gltf, json, "%u is not a mode that glTF defines", mode);
    Id key = source_key(json, (PrimitiveMode)mode);
    if (!rig && id_map_get(&gltf->geometry_by_source, key))
        return (int32_t)id_map_get(&gltf->geometry_by_source, key) - 1;

    Primitive primitive;
    Geometry geometry = {0};
    if (!primitive_open(gltf, json, &primitive))
        return MODEL_NONE;
    build(gltf, &primitive, (PrimitiveMode)mode, rig, &geometry);
    primitive_close(gltf, &primitive);
    if (gltf->has_failed || geometry.index_count == 0)
        return MODEL_NONE;

    array_push(&gltf->geometries, geometry);
    if (!rig)
        id_map_put(&gltf->geometry_by_source, key, (uint32_t)gltf->geometries.count);
    return (int32_t)gltf->geometries.count - 1;
}
