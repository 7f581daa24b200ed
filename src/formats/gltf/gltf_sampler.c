#include "formats/gltf/gltf_sampler.h"

#include "formats/gltf/gltf_attributes.h"
#include "formats/gltf/gltf_nodes.h"

static GltfArray read_numbers(Gltf *gltf, const Json *sampler, const char *key)
{
    gltf_require(gltf, sampler, key);
    int32_t index = gltf_index(gltf, sampler, key, GLTF_ACCESSORS);
    return index == MODEL_NONE ? (GltfArray){0} : gltf_read_numbers(gltf, index);
}

static GltfArray read_times(Gltf *gltf, const Json *sampler)
{
    GltfArray times = read_numbers(gltf, sampler, "input");
    return gltf_spend(gltf, sampler, times.count) ? times : (GltfArray){0};
}

float gltf_sampler_end(Gltf *gltf, const Json *sampler)
{
    GltfArray times = read_times(gltf, sampler);
    float end = 0;
    for (uint32_t i = 0; i < times.count; i++)
        end = MAX(end, ((const float *)times.items)[i]);
    return end;
}

typedef struct {
    float time;
    uint32_t index;
} KeyRank;

static int compare_times(const void *a, const void *b)
{
    float first = ((const KeyRank *)a)->time, second = ((const KeyRank *)b)->time;
    return (first > second) - (first < second);
}

static void put_in_order(Gltf *gltf, Curve *curve)
{
    uint32_t count = curve->key_count;
    size_t key_size = curve_number_count(curve) / count;
    KeyRank *ranks = NEW(KeyRank, count);
    for (uint32_t i = 0; i < count; i++)
        ranks[i] = (KeyRank){curve->times[i], i};
    array_sort_items(ranks, count, sizeof *ranks, compare_times);

    float *times = ARENA_NEW(gltf->arena, float, count);
    float *values = ARENA_NEW(gltf->arena, float, count *key_size);
    for (uint32_t i = count; i-- > 0;) {
        float time = MAX(ranks[i].time, -1e30F);
        times[i] = i + 1 < count ? MIN(time, nextafterf(times[i + 1], -INFINITY)) : time;
        memcpy(values + i * key_size, curve->values + ranks[i].index * key_size,
               key_size * sizeof *values);
    }
    curve->times = times;
    curve->values = values;
    memory_free(ranks);
}

static void repair_times(Gltf *gltf, const Json *sampler, Curve *curve)
{
    bool goes_back = false, repeats = false;
    for (uint32_t i = 1; i < curve->key_count; i++) {
        goes_back |= curve->times[i] < curve->times[i - 1];
        repeats |= curve->times[i] == curve->times[i - 1];
    }
    if (goes_back)
        gltf_warn(gltf, sampler, "its times go backwards, so its keys were sorted");
    if (goes_back || repeats)
        put_in_order(gltf, curve);
}

static void convert_values(Gltf *gltf, float scale, Curve *curve)
{
    size_t count = curve_number_count(curve);
    float *values = arena_copy(gltf->arena, curve->values, count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = CLAMP(values[i] * scale, -FLT_MAX, FLT_MAX);
    curve->values = values;
    for (size_t key = 0; curve->is_rotation && key < curve->key_count; key++) {
        Quat *rotation = (Quat *)curve_key_value(curve, key);
        *rotation = quat_from_file(*rotation);
    }
}

bool gltf_read_sampler(Gltf *gltf, const Json *sampler, float scale, Curve *curve)
{
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    curve->interpolation =
        (Interpolation)gltf_option(gltf, sampler, "interpolation", interpolations);
    GltfArray times = read_times(gltf, sampler);
    GltfArray values = read_numbers(gltf, sampler, "output");
    curve->times = times.items;
    curve->values = values.items;
    curve->key_count = times.count;

    uint64_t needed = (uint64_t)times.count * curve->width *
                      (curve->interpolation == INTERPOLATION_CUBIC ? 3 : 1);
    if (values.count < needed)
        gltf_note_fault(gltf, sampler, "its %u keys need %llu numbers, but its output has %u",
                        times.count, (unsigned long long)needed, values.count);
    if (!times.count || !values.items || !gltf_spend(gltf, sampler, 2 * needed * sizeof(float)))
        return false;
    if (curve->is_rotation || scale != 1)
        convert_values(gltf, scale, curve);
    repair_times(gltf, sampler, curve);
    return true;
}
