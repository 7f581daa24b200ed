#include "trace/sampler.h"

enum { INDEX_BITS = 16 };

ALWAYS_INLINE Uint4 reverse_bits(Uint4 x)
{
    x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    x = (x & 0x0F0F0F0FU) << 4 | (x >> 4 & 0x0F0F0F0FU);
    x = (x & 0x00FF00FFU) << 8 | (x >> 8 & 0x00FF00FFU);
    return x << 16 | x >> 16;
}

/* The vector for each bit of the index. The first dimension mirrors the index about the binary
 * point. The others follow the recurrences of x + 1, x^2 + x + 1 and x^3 + x + 1, from Joe and
 * Kuo's starting values. With bits reversed, the usual shifts to the right go to the left. */
static void find_direction_vectors(Uint4 v[INDEX_BITS])
{
    v[0] = (Uint4){1, 1, 1, 1};
    v[1] = (Uint4){2, 3, 3, 3};
    v[2] = (Uint4){4, 5, 6, 4};
    for (int bit = 3; bit < INDEX_BITS; bit++)
        v[bit] = (Uint4){
            1U << bit,
            v[bit - 1][1] ^ v[bit - 1][1] << 1,
            v[bit - 1][2] ^ v[bit - 2][2] ^ v[bit - 2][2] << 2,
            v[bit - 2][3] ^ v[bit - 3][3] ^ v[bit - 3][3] << 3,
        };
}

void sobol_table_init(SobolTable *table)
{
    Uint4 directions[INDEX_BITS];
    find_direction_vectors(directions);
    *table = (SobolTable){0};
    for (int bit = 0; bit < INDEX_BITS; bit++)
        for (unsigned byte = 0; byte < 256; byte++)
            if (byte & 0x80U >> bit % 8)
                table->by_byte[bit / 8][byte] ^= directions[bit];
}

Sampler sampler_start(const SobolTable *table, uint32_t pixel, uint32_t index)
{
    return (Sampler){table, hash32(pixel), reverse_bits((Uint4){index})[0]};
}

/* Owen's scrambling flips each digit at random, by the digits before it. In a reversed number those
 * are the lower bits, which is just where carries come from, so a mix of sums and products will do
 * (Laine and Karras). The constants are Vegdahl's. */
ALWAYS_INLINE uint32_t scramble(uint32_t x, uint32_t seed)
{
    x = ((x ^ x * 0x3D20ADEAU) + seed) * (seed >> 16 | 1);
    x ^= x * 0x05526C56U;
    return x ^ x * 0x53A22864U;
}

/* The same for the four coordinates of a point. These have only 16 digits, and SSE2 multiplies
 * 16-bit numbers much faster. The other half of each lane comes out as a random tail of digits. */
ALWAYS_INLINE Uint4 scramble_point(Uint4 point, Uint4 seeds)
{
    typedef uint16_t Halves FOUR_LANES;
    Halves x = (Halves)(point | point << 16);
    x = ((x ^ x * 0xADEA) + (Halves)seeds) * (Halves)(seeds >> 16 | 0x3D210001U);
    x ^= x * 0x6C56;
    return (Uint4)(x ^ x * 0x2864);
}

HOT Float4 sampler_get(const Sampler *sampler, uint32_t purpose)
{
    uint32_t seed = hash32(sampler->pixel_seed + purpose * 0x9E3779B9U);
    uint32_t index = scramble(sampler->reversed_index, seed);
    Uint4 point =
        sampler->table->by_byte[0][index >> 24] ^ sampler->table->by_byte[1][index >> 16 & 0xFF];

    Uint4 seeds = seed * (Uint4){0x85EBCA6BU, 0xC2B2AE35U, 0x27D4EB2FU, 0x165667B1U};
    point = reverse_bits(scramble_point(point, seeds ^ seeds >> 15));
    return __builtin_convertvector((Int4)(point >> 8), Float4) * 0x1p-24F;
}
