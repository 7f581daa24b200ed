/* curve.h: numbers that change with time, as glTF's animation samplers describe them. */
#pragma once

#include "math/linear.h"

typedef enum { INTERPOLATION_LINEAR, INTERPOLATION_STEP, INTERPOLATION_CUBIC } Interpolation;

/* It has at least one key, and owns neither array. Before the first key and after the last, it
 * holds that key's value. */
typedef struct {
    const float *times; /* in seconds, each later than the one before */

    /* `width` numbers for each key. A cubic key has three such values: its slope on arriving, the
     * value itself, and its slope on leaving, both slopes per second. */
    const float *values;
    uint32_t key_count, width;
    Interpolation interpolation;
    bool is_rotation; /* the values are unit quaternions */
} Curve;

static inline const float *curve_key_value(const Curve *curve, size_t key)
{
    return curve->values +
           (curve->interpolation == INTERPOLATION_CUBIC ? 3 * key + 1 : key) * curve->width;
}

/* A moment, as `share` of the way from one key to the next. Curves with the same times share it. */
typedef struct {
    uint32_t key;
    float share;
} CurvePlace;

CurvePlace curve_find(const Curve *curve, float seconds);

/* Writes `width` numbers. */
void curve_value_at(const Curve *curve, CurvePlace place, float *value);

static inline void curve_sample(const Curve *curve, float seconds, float *value)
{
    curve_value_at(curve, curve_find(curve, seconds), value);
}

static inline size_t curve_number_count(const Curve *curve)
{
    size_t per_key = curve->interpolation == INTERPOLATION_CUBIC ? 3 : 1;
    return per_key * curve->key_count * curve->width;
}

/* The value `share` of the way from `a` to `b`: along a line, or for rotations the shorter arc.
 * `value` may be either of the two. */
void curve_mix(const float *a, const float *b, float share, uint32_t width, bool is_rotation,
               float *value);

/* Drops the keys of a linear curve that lie on the way between the others. The arrays must be
 * writable. Of a long straight run it leaves every 33rd, which another call may drop. */
void curve_drop_redundant_keys(Curve *curve);

/* The same for those that are no further from it than `tolerance`, in any of their numbers. */
void curve_drop_keys_within(Curve *curve, float tolerance);
