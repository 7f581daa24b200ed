#include "frame/bake.h"

#include "base/memory.h"
#include "math/srgb.h"

enum { ROUNDS = 4 };

/* A difference that their noise explains is averaged away, and a larger one is kept. Nothing passes
 * through a wall. A buried probe takes from all around it, and gives only to others like it. */
static float neighbour_weight(const Probe *probe, const Probe *other, bool is_way_free)
{
    float own = luminance(probe->radiance[0]), theirs = luminance(other->radiance[0]);
    if (probe->is_buried)
        return theirs > 0 ? 1 : 0;
    if (!is_way_free || other->is_buried)
        return 0;
    float excess = glm_pow2(own - theirs) / (probe->variance + other->variance + 1e-30F);
    return 1 / (1 + glm_pow2(fminf(excess, 1e9F)));
}

static void blend_neighbours(const ProbeGrid *grid, const Probe *probes, int32_t index, Probe *out)
{
    const Probe *probe = &probes[index];
    float total = probe->is_buried ? 1e-9F : 1;
    memcpy(out->radiance, probe->radiance, sizeof out->radiance);
    for (int32_t axis = 0, stride = 1; axis < 3; stride *= grid->counts[axis++]) {
        for (int step = -1; step <= 1; step += 2) {
            int32_t place = index / stride % grid->counts[axis] + step;
            if (place < 0 || place >= grid->counts[axis])
                continue;
            const Probe *other = &probes[index + step * stride];
            float weight =
                neighbour_weight(probe, other, (step > 0 ? probe : other)->sees_next[axis]);
            total += weight;
            for (int i = 0; i < HARMONIC_COUNT; i++)
                out->radiance[i] =
                    glms_vec3_lerp(out->radiance[i], other->radiance[i], weight / total);
        }
    }
    out->variance = probe->variance / sqrtf(fmaxf(total, 1));
}

void bake_smooth(Bake *bake)
{
    uint32_t count = probe_grid_count(&bake->grid);
    Probe *before = NEW(Probe, count);
    for (int round = 0; round < ROUNDS && count; round++) {
        memcpy(before, bake->probes, count * sizeof(Probe));
        for (uint32_t i = 0; i < count; i++)
            blend_neighbours(&bake->grid, before, (int32_t)i, &bake->probes[i]);
    }
    memory_free(before);
}
