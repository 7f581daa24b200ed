#include "math/srgb.h"

#include <math.h>

float srgb_from_linear(float linear)
{
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

float linear_from_srgb(float encoded)
{
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

uint8_t srgb_byte_from_linear(float linear)
{
    if (!(linear > 0))
        return 0;
    return (uint8_t)lrintf(255 * srgb_from_linear(MIN(linear, 1)));
}
