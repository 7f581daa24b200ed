/* far.h: coordinates too large for a float to hold to a millimetre, such as a map's.
 *
 * One is kept as the nearest float and a remainder. Most code needs only the float. Code that
 * changes it may leave the remainder behind: one that would not round away is ignored. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* From here on, floats are half a millimetre apart or more. */
static inline bool is_far(double coordinate)
{
    return fabs(coordinate) >= 4096;
}

/* Far coordinates are kept to six decimals, so that they are saved as they were typed. */
static inline double far_round(double coordinate)
{
    return rint(coordinate * 1e6) / 1e6;
}

static inline double far_join(float nearest, float remainder)
{
    if (!is_far(nearest))
        return nearest;
    double sum = far_round((double)nearest + remainder);
    return (float)sum == nearest ? sum : far_round(nearest);
}

/* `coordinate` must be within a float's range. */
static inline float far_remainder(double coordinate)
{
    return is_far(coordinate) ? (float)(far_round(coordinate) - (float)coordinate) : 0;
}
