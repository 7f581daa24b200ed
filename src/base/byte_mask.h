/* byte_mask.h: compares 16 bytes at once, for parsers that search long texts. */
#pragma once

#include "base/base.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

enum { BYTE_MASK_WIDTH = 16 };

/* Bit i of the result tells whether bytes[i] is `wanted`. All 16 bytes must be readable. */
static inline uint32_t byte_mask(const uint8_t *bytes, char wanted)
{
#if defined(__SSE2__)
    __m128i block = _mm_loadu_si128((const __m128i *)bytes);
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(wanted)));
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(bytes), wasm_i8x16_splat(wanted)));
#else
    uint32_t mask = 0;
    for (int i = 0; i < BYTE_MASK_WIDTH; i++)
        mask |= (uint32_t)(bytes[i] == (uint8_t)wanted) << i;
    return mask;
#endif
}

/* How many bytes stand before the first that `mask` marks: 16 if it marks none. */
static inline uint32_t byte_mask_first(uint32_t mask)
{
    return (uint32_t)__builtin_ctz(mask | 1U << BYTE_MASK_WIDTH);
}
