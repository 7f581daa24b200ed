#include "assets/animation/curve.h"

#include "base/memory.h"

CurvePlace curve_find(const Curve *curve, float seconds)
{
    const float *times = curve->times;
    uint32_t low = 0;
    for (uint32_t count = curve->key_count; count > 1; count -= count / 2)
        low += times[low + count / 2] <= seconds ? count / 2 : 0;
    if (low + 1 == curve->key_count || seconds <= times[low])
        return (CurvePlace){low};
    return (CurvePlace){low, (seconds - times[low]) / (times[low + 1] - times[low])};
}

/* sin(t a) / sin(a), the weight that slerp gives to one end of an arc of angle a. With x = cos(a),
 * it is a power series in x - 1 that starts with t, and whose term i is the one before times
 *
 *     (t^2 - i^2) (x - 1) / (i (2 i + 1))
 *
 * Neighbouring keys are close, so a few terms are as exact as a float, and need no trigonometry. */
static inline float arc_weight(float t, float x)
{
    if (x < 0.95F) {
        float angle = acosf(x);
        return sinf(t * angle) / sinf(angle);
    }
    float d = x - 1, tt = t * t;
    float third = 1 + (tt - 9) * d * (1.0F / 21);
    float second = 1 + (tt - 4) * d * (1.0F / 10) * third;
    return t * (1 + (tt - 1) * d * (1.0F / 3) * second);
}

static inline void slerp(const float *a, const float *b, float t, float *q)
{
    float cosine = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    float of_a = arc_weight(1 - t, fabsf(cosine));
    float of_b = copysignf(arc_weight(t, fabsf(cosine)), cosine);
    float mixed[4];
    for (int i = 0; i < 4; i++)
        mixed[i] = of_a * a[i] + of_b * b[i];
    memcpy(q, mixed, sizeof mixed);
}

void curve_mix(const float *a, const float *b, float share, uint32_t width, bool is_rotation,
               float *value)
{
    if (is_rotation)
        slerp(a, b, share, value);
    else
        for (uint32_t i = 0; i < width; i++)
            value[i] = a[i] + share * (b[i] - a[i]);
}

/* Hermite's cubic leaves p0 with slope m0, and arrives at p1 with slope m1. */
static void hermite(const Curve *curve, CurvePlace place, const float *p0, float *value)
{
    size_t width = curve->width;
    const float *m0 = p0 + width, *m1 = p0 + 2 * width, *p1 = p0 + 3 * width;
    float seconds = curve->times[place.key + 1] - curve->times[place.key];
    float t = place.share, u = 1 - t;
    for (size_t i = 0; i < width; i++)
        value[i] = u * u * ((1 + 2 * t) * p0[i] + t * seconds * m0[i]) +
                   t * t * ((1 + 2 * u) * p1[i] - u * seconds * m1[i]);
    if (curve->is_rotation)
        glm_quat_normalize(value);
}

void curve_value_at(const Curve *curve, CurvePlace place, float *value)
{
    size_t width = curve->width;
    const float *key = curve_key_value(curve, place.key);
    if (place.share == 0 || curve->interpolation == INTERPOLATION_STEP)
        memory_copy_few(value, key, width * sizeof *key);
    else if (curve->interpolation == INTERPOLATION_CUBIC)
        hermite(curve, place, key, value);
    else
        curve_mix(key, key + width, place.share, curve->width, curve->is_rotation, value);
}

/* Whether a line between two keys passes through all that lie between. */
static bool can_skip(const Curve *curve, size_t from, size_t to, float tolerance, float *scratch)
{
    size_t width = curve->width;
    const float *times = curve->times, *values = curve->values;
    for (size_t key = from + 1; key < to; key++) {
        curve_mix(values + from * width, values + to * width,
                  (times[key] - times[from]) / (times[to] - times[from]), curve->width,
                  curve->is_rotation, scratch);
        for (size_t i = 0; i < width; i++)
            if (fabsf(scratch[i] - values[key * width + i]) >
                (tolerance > 0 ? tolerance : 1e-5F * MAX(fabsf(scratch[i]), 1)))
                return false;
    }
    return true;
}

void curve_drop_redundant_keys(Curve *curve)
{
    curve_drop_keys_within(curve, 0);
}

void curve_drop_keys_within(Curve *curve, float tolerance)
{
    enum { MOST_SKIPPED = 32 }; /* each try looks at them all again */
    size_t width = curve->width;
    float *scratch = NEW(float, width);
    uint32_t kept = 1;
    for (size_t last = 0, key = 1; key < curve->key_count; key++) {
        if (key + 1 < curve->key_count && key - last <= MOST_SKIPPED &&
            can_skip(curve, last, key + 1, tolerance, scratch))
            continue;
        ((float *)curve->times)[kept] = curve->times[key];
        memmove((float *)curve->values + kept++ * width, curve->values + key * width,
                width * sizeof(float));
        last = key;
    }
    curve->key_count = kept;
    memory_free(scratch);
}
