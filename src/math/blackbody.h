/* blackbody.h: the colour of a glowing body, by its temperature. */
#pragma once

#include "math/linear.h"

enum { LEAST_KELVIN = 1000, WHITE_KELVIN = 6500, MOST_KELVIN = 15000 };

/* Linear RGB with a luminance of 1. It is exactly white at WHITE_KELVIN, and for 0. */
Vec3 blackbody_color(float kelvin);
