/* gltf_storage.h: how few bits a number is written with, and in which of glTF's types.
 *
 * With meshopt, numbers are rounded to a grid, and stay floats of the size that they had: its
 * exponential filter stores each as a 24-bit integer times a power of two. So no node and no
 * texture needs a transform to undo the rounding, and names, clips and skins stay as they were. */
#pragma once

#include "formats/encoders.h"
#include "math/linear.h"

/* What is compressed together, since it changes alike from one element to the next. */
typedef enum {
    QUANTITY_OTHER,
    QUANTITY_POSITION,
    QUANTITY_DIRECTION,
    QUANTITY_UV,
    QUANTITY_COLOR,
    QUANTITY_JOINTS,
    QUANTITY_WEIGHTS,
    QUANTITY_DELTA,
    QUANTITY_INDEX,
    QUANTITY_MATRIX,
    QUANTITY_TIME, /* this and the rest are animation */
    QUANTITY_ROTATION,
    QUANTITY_KEY,
} Quantity;

/* Elements of `width` floats. NULL `values` stand for zeros. */
typedef struct {
    const float *values;
    uint32_t count, width;
    uint32_t stride; /* from one element to the next, in floats */
} Elements;

typedef struct {
    Quantity quantity;
    ScalarType type;
    bool is_normalized;
    MeshoptFilter filter;
    bool is_rounded; /* to a multiple of 2 to the power of `exponent` */
    int exponent;
} Storage;

/* Floats, rounded to about `step`, or more coarsely if the largest would then pass 24 bits. */
Storage storage_on_grid(Quantity quantity, Elements elements, float step, bool is_filtered);

/* The largest distance between two elements along one axis. */
float elements_spread(Elements elements);

/* Of the numbers, without their signs. */
float elements_largest(Elements elements);

/* As a reader will find it. */
float storage_rounded(Storage storage, float value);

/* Writes elements `stride` bytes apart, into zeroed room. */
void storage_store(Storage storage, Elements elements, size_t stride, uint8_t *out);
