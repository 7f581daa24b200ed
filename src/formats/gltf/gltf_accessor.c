/* glTF is little-endian, as every host of ours is, so scalars are copied as they lie. */
#include "formats/gltf/gltf_accessor.h"

#include "formats/gltf/gltf_buffers.h"
#include "formats/limits.h"

static size_t element_size(const Accessor *accessor)
{
    return scalar_size(accessor->type) * accessor->width;
}

static bool is_unsigned(ScalarType type)
{
    return type == SCALAR_U8 || type == SCALAR_U16 || type == SCALAR_U32;
}

/* Of an integer type: what stands for 1 in a normalized accessor. */
static float largest_value(ScalarType type)
{
    size_t value_bits = 8 * scalar_size(type) - (is_unsigned(type) ? 0 : 1);
    return (float)(((uint64_t)1 << value_bits) - 1);
}

static ScalarType read_scalar_type(Gltf *gltf, const Json *json)
{
    gltf_require(gltf, json, "componentType");
    uint32_t type = gltf_integer(gltf, json, "componentType", SCALAR_U8);
    if ((type >= SCALAR_I8 && type <= SCALAR_U16) || type == SCALAR_U32 || type == SCALAR_F32)
        return (ScalarType)type;
    gltf_note_fault(gltf, json, "%u is not a componentType that glTF defines", type);
    return SCALAR_U8;
}

bool accessor_describe(Gltf *gltf, int32_t index, uint32_t least_width, uint32_t most_width,
                       Accessor *accessor)
{
    /* No use of ours takes the two small matrices, whose columns can have padding. */
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, 0, 0, 16};
    if (gltf->has_failed)
        return false;
    const Json *json = gltf_item(gltf, GLTF_ACCESSORS, index);
    gltf_require(gltf, json, "type");
    gltf_require(gltf, json, "count");
    int shape = gltf_option(gltf, json, "type", shapes);
    *accessor = (Accessor){json, .width = widths[shape]};
    accessor->type = read_scalar_type(gltf, json);
    accessor->count = gltf_integer(gltf, json, "count", 0);
    accessor->is_normalized = gltf_bool(gltf, json, "normalized");

    uint32_t limit = most_width == 1 ? LIMIT_INDICES : LIMIT_VERTICES;
    if (accessor->width < least_width || accessor->width > most_width)
        return gltf_fail(gltf, json,
                         "it is a %s, but is used where %u numbers an element are needed",
                         shapes[shape], least_width);
    if (accessor->count > limit)
        return gltf_fail(gltf, json, "a count of %u is past the limit of %u", accessor->count,
                         limit);
    return !gltf->has_failed;
}

/* `json` names the view and the offset: it is the accessor, or a part of its "sparse". */
static bool point_into_view(Gltf *gltf, const Json *json, Accessor *accessor)
{
    uint32_t offset = gltf_integer(gltf, json, "byteOffset", 0);
    const GltfData *view = gltf_view_of(gltf, json);
    if (!view)
        return false;
    size_t size = element_size(accessor);
    accessor->stride = view->stride ? view->stride : size;
    if (accessor->stride < size)
        return gltf_fail(gltf, json,
                         "its elements take %zu bytes, but the view's byteStride is %zu", size,
                         accessor->stride);
    uint64_t end = offset;
    if (accessor->count)
        end += (uint64_t)(accessor->count - 1) * accessor->stride + size;
    if (end > view->bytes.size)
        return gltf_fail(gltf, json, "its %u elements need %llu bytes, but its bufferView has %zu",
                         accessor->count, (unsigned long long)end, view->bytes.size);
    accessor->data = bytes_skip(view->bytes, offset).data;
    accessor->is_lasting = view->is_lasting;
    return true;
}

uint8_t *accessor_allocate(Gltf *gltf, Accessor *accessor)
{
    accessor->stride = element_size(accessor);
    if (!gltf_spend(gltf, accessor->json, (uint64_t)accessor->count * accessor->stride))
        return NULL;
    uint8_t *data = arena_alloc(&gltf->scratch, accessor->count, accessor->stride);
    accessor->data = data;
    accessor->is_lasting = false;
    return data;
}

static bool apply_sparse(Gltf *gltf, const Json *sparse, Accessor *accessor, uint8_t *data)
{
    gltf_require(gltf, sparse, "indices");
    gltf_require(gltf, sparse, "values");
    Accessor values = *accessor;
    values.count = gltf_integer(gltf, sparse, "count", 0);
    values.json = gltf_member(gltf, sparse, "values", JSON_OBJECT);
    Accessor places = {gltf_member(gltf, sparse, "indices", JSON_OBJECT), .width = 1,
                       .count = values.count};
    places.type = read_scalar_type(gltf, places.json);
    if (!point_into_view(gltf, places.json, &places) ||
        !point_into_view(gltf, values.json, &values))
        return false;

    const uint32_t *indices = accessor_integers(gltf, &places, &gltf->scratch);
    if (indices) {
        for (uint32_t i = 0; i < values.count; i++) {
            if (indices[i] >= accessor->count)
                return gltf_fail(gltf, places.json, "index %u is past the accessor's %u elements",
                                 indices[i], accessor->count);
            memcpy(data + indices[i] * accessor->stride, values.data + i * values.stride,
                   accessor->stride);
        }
    }
    return indices != NULL;
}

bool accessor_locate(Gltf *gltf, Accessor *accessor)
{
    const Json *sparse = gltf_member(gltf, accessor->json, "sparse", JSON_OBJECT);
    bool has_view = gltf_member(gltf, accessor->json, "bufferView", JSON_NUMBER) != NULL;
    if (has_view && !point_into_view(gltf, accessor->json, accessor))
        return false;
    if (has_view && !sparse)
        return true;

    Accessor base = *accessor;
    uint8_t *data = accessor_allocate(gltf, accessor);
    if (data && has_view)
        for (uint32_t i = 0; i < base.count; i++)
            memcpy(data + i * accessor->stride, base.data + i * base.stride, accessor->stride);
    return data && (!sparse || apply_sparse(gltf, sparse, accessor, data));
}

static inline uint32_t read_unsigned(const uint8_t *at, ScalarType type)
{
    return type == SCALAR_U8 ? *at : type == SCALAR_U16 ? read_u16_le(at) : read_u32_le(at);
}

static inline float read_scalar(const uint8_t *at, ScalarType type)
{
    float value;
    if (type == SCALAR_F32)
        memcpy(&value, at, sizeof value);
    else if (is_unsigned(type))
        value = (float)read_unsigned(at, type);
    else
        value = type == SCALAR_I8 ? (float)(int8_t)*at : (float)(int16_t)read_u16_le(at);
    return value;
}

/* Whether the model can use the file's own bytes, as 32-bit scalars. */
static bool is_usable_in_place(const Accessor *accessor, ScalarType type, uint32_t width)
{
    return accessor->is_lasting && accessor->type == type && accessor->width == width &&
           accessor->stride == 4 * width && (uintptr_t)accessor->data % 4 == 0;
}

const float *accessor_floats(Gltf *gltf, const Accessor *accessor, uint32_t width, Arena *arena)
{
    if (!gltf_spend(gltf, accessor->json, (uint64_t)accessor->count * width * sizeof(float)))
        return NULL;
    if (is_usable_in_place(accessor, SCALAR_F32, width))
        return (const float *)accessor->data;

    ScalarType type = accessor->type;
    size_t size = scalar_size(type);
    bool is_scaled = accessor->is_normalized && type != SCALAR_F32;
    float largest = largest_value(type);
    float *floats = arena_alloc_uninitialized(arena, accessor->count, width * sizeof(float));
    float *out = floats;
    for (uint32_t i = 0; i < accessor->count; i++) {
        const uint8_t *element = accessor->data + i * accessor->stride;
        for (uint32_t k = 0; k < accessor->width; k++) {
            float value = read_scalar(element + k * size, type);
            *out++ = is_scaled ? MAX(value / largest, -1) : value;
        }
        for (uint32_t k = accessor->width; k < width; k++)
            *out++ = 1;
    }
    return floats;
}

const uint32_t *accessor_integers(Gltf *gltf, const Accessor *accessor, Arena *arena)
{
    ASSERT(accessor->width == 1);
    if (!is_unsigned(accessor->type))
        gltf_note_fault(gltf, accessor->json, "indices must be unsigned integers");
    if (!gltf_spend(gltf, accessor->json, (uint64_t)accessor->count * sizeof(uint32_t)))
        return NULL;
    if (is_usable_in_place(accessor, SCALAR_U32, 1))
        return (const uint32_t *)accessor->data;

    uint32_t *integers = arena_alloc_uninitialized(arena, accessor->count, sizeof(uint32_t));
    for (uint32_t i = 0; i < accessor->count; i++)
        integers[i] = read_unsigned(accessor->data + i * accessor->stride, accessor->type);
    return integers;
}

const float *accessor_read_scratch(Gltf *gltf, int32_t index, uint32_t width, uint32_t *count)
{
    Accessor accessor;
    if (!accessor_describe(gltf, index, width, width, &accessor) ||
        !accessor_locate(gltf, &accessor))
        return NULL;
    if (*count == 0)
        *count = accessor.count;
    if (accessor.count < *count)
        gltf_note_fault(gltf, accessor.json, "it has %u elements, but %u are needed",
                        accessor.count, *count);
    const float *floats = accessor_floats(gltf, &accessor, width, &gltf->scratch);
    if (floats && !floats_are_finite(floats, (size_t)accessor.count * width))
        gltf_note_fault(gltf, accessor.json, "it holds a number that is not finite");
    return gltf->has_failed ? NULL : floats;
}
