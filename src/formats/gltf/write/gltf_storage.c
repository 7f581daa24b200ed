#include "formats/gltf/write/gltf_storage.h"

#include "base/memory.h"
#include "math/octahedral.h"

enum { MANTISSA_BITS = 23, ROTATION_BITS = 12 };

static float number_at(Elements elements, size_t index, size_t part)
{
    return elements.values ? elements.values[index * elements.stride + part] : 0;
}

float elements_spread(Elements elements)
{
    float spread = 0;
    for (size_t part = 0; part < elements.width; part++) {
        float least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < elements.count; i++) {
            least = fminf(least, number_at(elements, i, part));
            most = fmaxf(most, number_at(elements, i, part));
        }
        spread = fmaxf(spread, most - least);
    }
    return MIN(spread, FLT_MAX);
}

float elements_largest(Elements elements)
{
    float largest = 0;
    for (size_t i = 0; i < (size_t)elements.count * elements.width; i++)
        largest =
            fmaxf(largest, fabsf(number_at(elements, i / elements.width, i % elements.width)));
    return largest;
}

Storage storage_on_grid(Quantity quantity, Elements elements, float step, bool is_filtered)
{
    float largest = elements_largest(elements);
    int exponent = (int)rintf(log2f(CLAMP(step, 1e-30F, 1e30F))), least;
    frexpf(largest, &least);
    return (Storage){quantity, SCALAR_F32,
                     .filter = is_filtered ? MESHOPT_EXPONENTIAL : MESHOPT_NO_FILTER,
                     .is_rounded = true,
                     .exponent = largest > 0 ? MAX(exponent, least - MANTISSA_BITS + 1) : exponent};
}

float storage_rounded(Storage storage, float value)
{
    return storage.is_rounded
               ? ldexpf(rintf(ldexpf(value, -storage.exponent)), storage.exponent) + 0
               : value;
}

static void store_scalar(Storage storage, float value, uint8_t *out)
{
    size_t size = scalar_size(storage.type);
    bool is_signed = storage.type == SCALAR_I8 || storage.type == SCALAR_I16;
    double most = (double)(((int64_t)1 << (8 * size - is_signed)) - 1);
    int64_t integer = 0;
    if (storage.filter == MESHOPT_EXPONENTIAL) {
        integer = (llrintf(ldexpf(value, -storage.exponent)) & 0xFFFFFF) |
                  (int64_t)(storage.exponent & 0xFF) << 24;
    } else if (storage.type == SCALAR_F32) {
        value = storage_rounded(storage, value);
        memcpy(&integer, &value, size);
    } else {
        integer = llrint(storage.is_normalized ? CLAMP(value, -is_signed, 1) * most : value);
    }
    memcpy(out, &integer, size);
}

/* Two coordinates on the octahedron, then the number that stands for 1, then a tangent's sign. */
static void store_direction(const float *value, uint32_t width, int8_t *out)
{
    Vec2 place = octahedral_place(VEC3(value[0], value[1], value[2]));
    out[0] = (int8_t)lrintf(127 * place.x);
    out[1] = (int8_t)lrintf(127 * place.y);
    out[2] = 127;
    out[3] = (int8_t)(width < 4 ? 0 : value[3] < 0 ? -127 : 127);
}

/* The largest of the four follows from the others, which then are at most the root of a half. The
 * last number stands for 1, and says in its two lowest bits which was left out. */
static void store_rotation(const float *value, uint8_t *out)
{
    const int one = (1 << (ROTATION_BITS - 1)) - 1;
    int largest = 0;
    for (int i = 1; i < 4; i++)
        largest = fabsf(value[i]) > fabsf(value[largest]) ? i : largest;
    int16_t numbers[4] = {[3] = (int16_t)((one & ~3) | largest)};
    float scale = copysignf(GLM_SQRT2f, value[largest]);
    for (int i = 0; i < 3; i++)
        numbers[i] =
            (int16_t)lrintf((float)one * glm_clamp(scale * value[(largest + 1 + i) % 4], -1, 1));
    memcpy(out, numbers, sizeof numbers);
}

void storage_store(Storage storage, Elements elements, size_t stride, uint8_t *out)
{
    size_t size = scalar_size(storage.type);
    bool is_plain = storage.type == SCALAR_F32 && !storage.is_rounded;
    for (size_t i = 0; elements.values && i < elements.count; i++, out += stride) {
        const float *value = elements.values + i * elements.stride;
        if (is_plain)
            memory_copy_few(out, value, elements.width * size);
        else if (storage.filter == MESHOPT_OCTAHEDRAL)
            store_direction(value, elements.width, (int8_t *)out);
        else if (storage.filter == MESHOPT_QUATERNION)
            store_rotation(value, out);
        else
            for (size_t part = 0; part < elements.width; part++)
                store_scalar(storage, value[part], out + part * size);
    }
}
