/* resize.h: a smaller picture, in which each pixel is the mean of the area that it covers. */
#pragma once

#include "assets/image.h"

typedef struct {
    bool is_srgb;          /* the mean is then one of light, so that fine patterns do not darken */
    bool is_alpha_opacity; /* what is transparent then lends no colour */
} ResizeRule;

/* The largest size of the same shape that fits a square. The data stays as it is. */
Pixels pixels_fitted(Pixels pixels, uint32_t most_side);

/* Replaces the data, unless it fits already. The rule is for bytes, and floats need none. */
void pixels_shrink(Pixels *pixels, uint32_t most_side, ResizeRule rule);
