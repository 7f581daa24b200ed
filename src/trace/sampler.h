/* sampler.h: the random numbers of one path, as a pure function of pixel, sample and purpose.
 * Nothing depends on which thread asks, or in what order.
 *
 * They are points of Sobol's sequence in four dimensions, which fill the unit cube far more evenly
 * than independent numbers do. Each pixel and purpose shuffles and scrambles the sequence in its
 * own way, which keeps the evenness and removes the correlation between them (Burley, "Practical
 * Hash-based Owen Scrambling", 2020). Any number of samples works; powers of two are the best. */
#pragma once

#include "trace/simd.h"

/* A Sobol point is the XOR of one vector for each set bit of its index. The table holds those
 * sums for both bytes of a 16-bit index. Indices and points have their bits reversed. */
typedef struct {
    Uint4 by_byte[2][256];
} SobolTable;

void sobol_table_init(SobolTable *table);

typedef struct {
    const SobolTable *table;
    uint32_t pixel_seed;
    uint32_t reversed_index;
} Sampler;

/* `index` counts the pixel's samples, and is below 2^16. */
Sampler sampler_start(const SobolTable *table, uint32_t pixel, uint32_t index);

/* Four numbers in [0, 1). The first two are the best spread, so use them for a point on a shape.
 * Different values of `purpose` give independent results. */
Float4 sampler_get(const Sampler *sampler, uint32_t purpose);

/* Every input bit affects every output bit. The constants are Wellons's. */
ALWAYS_INLINE uint32_t hash32(uint32_t x)
{
    x = (x ^ x >> 16) * 0x21F0AAADU;
    x = (x ^ x >> 15) * 0x735A2D97U;
    return x ^ x >> 15;
}
