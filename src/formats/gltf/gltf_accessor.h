/* gltf_accessor.h: glTF's typed arrays, in any layout, to plain floats and integers. */
#pragma once

#include "formats/gltf/gltf_reader.h"

/* `count` elements of `width` scalars, `stride` bytes apart. */
typedef struct {
    const Json *json;
    const uint8_t *data;
    size_t stride;
    ScalarType type;
    uint32_t width, count;
    bool is_normalized; /* integers stand for 0 to 1, or -1 to 1 */
    bool is_lasting;    /* the model may point into `data` */
} Accessor;

/* Reads what the accessor says of itself, but not its data. Its width must be within the range. */
bool accessor_describe(Gltf *gltf, int32_t index, uint32_t least_width, uint32_t most_width,
                       Accessor *accessor);

/* Finds the data of a described accessor, with any sparse values put in place. */
bool accessor_locate(Gltf *gltf, Accessor *accessor);

/* Gives a described accessor zeroed, tightly packed data, for the caller to fill. */
uint8_t *accessor_allocate(Gltf *gltf, Accessor *accessor);

/* These return NULL after a fault. The result lies in `arena`, or in the file where that already
 * has the right layout. Elements narrower than `width` are filled up with 1. */
const float *accessor_floats(Gltf *gltf, const Accessor *accessor, uint32_t width, Arena *arena);
const uint32_t *accessor_integers(Gltf *gltf, const Accessor *accessor, Arena *arena);

/* All three steps, for finite floats that are needed only during the import. `*count` is the number
 * of elements that there must be at least; if it is 0, it receives the accessor's. */
const float *accessor_read_scratch(Gltf *gltf, int32_t index, uint32_t width, uint32_t *count);
