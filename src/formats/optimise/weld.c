#include "formats/optimise/weld.h"

#include "base/id_map.h"
#include "base/memory.h"

static Id hash_floats(Id key, const void *items, size_t first, size_t count, float steps)
{
    for (size_t i = 0; items && i < count; i++) {
        float value = ((const float *)items)[first + i];
        value = (steps > 0 ? rintf(value * steps) : value) + 0; /* which makes -0 into 0 */
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        key = id_derive(key, bits);
    }
    return key;
}

static Id hash_deformation(Id key, const Deformable *d, uint32_t v, WeldRule rule)
{
    for (uint32_t i = d->first_influence[v]; i < d->first_influence[v + 1]; i++)
        key = hash_floats(key + d->influences[i].joint, &d->influences[i].weight, 0, 1, 0);
    for (uint32_t i = d->first_delta[v]; i < d->first_delta[v + 1]; i++) {
        const MorphDelta *delta = &d->deltas[i];
        if (rule != WELD_ANY_NORMAL || !glms_vec3_eq(delta->position, 0))
            key = hash_floats(key + delta->target, delta->position.raw, 0, 3, 0);
        if (rule != WELD_ANY_NORMAL)
            key = hash_floats(hash_floats(key, delta->normal.raw, 0, 3, 0), delta->tangent.raw, 0,
                              3, 0);
    }
    return key;
}

static Id hash_vertex(const Geometry *g, size_t v, WeldRule rule)
{
    const Deformable *d = &g->deformable;
    Id key = hash_floats(0, d->positions ? d->positions : g->positions, 3 * v, 3, 0);
    for (int set = 0; set < UV_SET_COUNT; set++)
        key = hash_floats(key, g->uvs[set], 2 * v, 2, 0);
    key = hash_floats(key, g->colors, 4 * v, 4, 0);
    key = hash_floats(key, g->custom.values, g->custom.width * v, g->custom.width, 0);
    if (rule != WELD_ANY_NORMAL) {
        float steps = rule == WELD_ROUNDED ? 127 : 0;
        key = hash_floats(key, d->positions ? d->normals : g->normals, 3 * v, 3, steps);
        key = hash_floats(key, d->positions ? d->tangents : g->tangents, 4 * v, 4, steps);
    }
    return d->positions ? hash_deformation(key, d, (uint32_t)v, rule) : key;
}

uint32_t *weld_find_firsts(const Geometry *geometry, WeldRule rule)
{
    uint32_t *firsts = NEW(uint32_t, geometry->vertex_count);
    IdMap number_by_key = {0};
    id_map_reserve(&number_by_key, geometry->vertex_count);
    for (uint32_t v = 0; v < geometry->vertex_count; v++) {
        Id key = hash_vertex(geometry, v, rule);
        uint32_t number = id_map_get(&number_by_key, key);
        if (!number)
            id_map_put(&number_by_key, key, number = v + 1);
        firsts[v] = number - 1;
    }
    id_map_free(&number_by_key);
    return firsts;
}

uint32_t weld_indices(const Geometry *geometry, const uint32_t *firsts, uint32_t *indices)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        indices[count++] = firsts[geometry->indices[i]];
        if (geometry->topology != TOPOLOGY_TRIANGLES || count % 3)
            continue;
        const uint32_t *corners = indices + count - 3;
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
            count -= 3;
    }
    return count;
}
