#include "formats/fbx/fbx_curve.h"

#include <math.h>

#define THIRD (1.0F / 3)

static float tangent_weight_from(double share)
{
    return share > 0 ? (float)MIN(share, 1) : THIRD;
}

/* Keys come in runs that share their flags and four numbers: two slopes, and the two tangent
 * weights packed into the third. */
static FbxCurve read_arrays(FbxTree *tree, const FbxNode *node, Arena *arena)
{
    enum {
        CONSTANT = 0x2,
        CUBIC = 0x8,
        NEXT_OR_AUTO = 0x100,
        TCB = 0x200,
        USER = 0x400,
        WEIGHTED = 0x1000000
    };
    ARRAY(int64_t) times;
    ARRAY(float) values;
    U32Array flags, data, runs;
    FBX_READ(tree, fbx_child(node, "KeyTime"), AS_INT64, &times);
    FBX_READ(tree, fbx_child(node, "KeyValueFloat"), AS_FLOATS, &values);
    FBX_READ(tree, fbx_child(node, "KeyAttrFlags"), AS_INT32, &flags);
    FBX_READ(tree, fbx_child(node, "KeyAttrDataFloat"), AS_FLOAT_BITS, &data);
    FBX_READ(tree, fbx_child(node, "KeyAttrRefCount"), AS_INT32, &runs);
    size_t count = MIN(times.count, values.count),
           run_count = MIN(MIN(flags.count, runs.count), data.count / 4);
    FbxCurve curve = {NULL, fbx_spend(tree, node, (uint64_t)count * sizeof(FbxKey)) ? count : 0};
    curve.keys = ARENA_NEW(arena, FbxKey, curve.count);
    for (size_t i = 0, run = 0, used = 0; i < curve.count; i++, used++) {
        for (; run + 1 < run_count && used >= runs.items[run]; used = 0)
            run++;
        uint32_t bits = run_count ? flags.items[run] : 0;
        FbxKey *key = &curve.keys[i];
        *key = (FbxKey){(double)times.items[i] / FBX_TICKS_PER_SECOND, values.items[i], FBX_LINEAR};
        if (bits & CONSTANT)
            key->interpolation = bits & NEXT_OR_AUTO ? FBX_HOLD_NEXT : FBX_HOLD;
        if (!(bits & CUBIC))
            continue;
        key->interpolation = FBX_CUBIC;
        key->is_automatic = bits & TCB || (bits & NEXT_OR_AUTO && !(bits & USER));
        memcpy(key->slopes, data.items + 4 * run, sizeof key->slopes);
        for (int side = 0; side < 2; side++)
            key->weights[side] =
                bits & WEIGHTED << side
                    ? tangent_weight_from((data.items[4 * run + 2] >> 16 * side & 0xFFFF) / 9999.0)
                    : THIRD;
    }
    array_free(&times);
    array_free(&values);
    array_free(&flags);
    array_free(&data);
    array_free(&runs);
    return curve;
}

static uint8_t letter_at(const FbxNode *list, size_t index)
{
    Bytes text = fbx_text(list, index);
    return text.size ? *text.data : 0;
}

/* One list: for each key its time, its value, a capital for its kind, and then what that kind
 * needs. For a cubic key that is a letter, two slopes, a letter for which weights follow, and
 * those. */
static FbxCurve read_list(FbxTree *tree, const FbxNode *list, Arena *arena)
{
    bool fits = fbx_spend(tree, list, list->value_count * sizeof(FbxKey));
    FbxCurve curve = {ARENA_NEW(arena, FbxKey, fits ? list->value_count : 0)};
    for (size_t i = 2; fits && i < list->value_count; i++) {
        uint8_t kind = letter_at(list, i), detail = letter_at(list, i + 1);
        if (kind != 'U' && kind != 'L' && kind != 'C')
            continue;
        FbxKey *key = &curve.keys[curve.count++];
        *key = (FbxKey){fbx_number(list, i - 2, 0) / FBX_TICKS_PER_SECOND,
                        (float)fbx_number(list, i - 1, 0),
                        kind == 'U'     ? FBX_CUBIC
                        : kind == 'L'   ? FBX_LINEAR
                        : detail == 'n' ? FBX_HOLD_NEXT
                                        : FBX_HOLD,
                        .weights = {THIRD, THIRD}, .is_automatic = detail != 's' && detail != 'b'};
        if (kind != 'U' || key->is_automatic)
            continue;
        uint8_t weighted = letter_at(list, i + 4);
        for (size_t side = 0; side < 2; side++) {
            key->slopes[side] = (float)fbx_number(list, i + 2 + side, 0);
            if (weighted == 'a' || weighted == (side ? 'l' : 'r'))
                key->weights[side] =
                    tangent_weight_from(fbx_number(list, i + 5 + (weighted == 'a' ? side : 0), 0));
        }
    }
    return curve;
}

/* That of the line between its neighbours, but never so steep that the curve overshoots them: at
 * most three times either side's own slope (Fritsch and Carlson). */
static float automatic_slope(FbxCurve curve, size_t index)
{
    if (index == 0 || index + 1 == curve.count)
        return 0;
    const FbxKey *key = &curve.keys[index];
    double in = ((double)key->value - key[-1].value) / (key->seconds - key[-1].seconds);
    double out = ((double)key[1].value - key->value) / (key[1].seconds - key->seconds);
    double through = ((double)key[1].value - key[-1].value) / (key[1].seconds - key[-1].seconds);
    return in * out <= 0
               ? 0
               : (float)copysign(fmin(fmin(fabs(through), 1e30), 3 * fmin(fabs(in), fabs(out))),
                                 through);
}

FbxCurve fbx_read_curve(FbxTree *tree, const FbxNode *node, Arena *arena)
{
    const FbxNode *list = fbx_child(node, "Key");
    FbxCurve curve = list ? read_list(tree, list, arena) : read_arrays(tree, node, arena);
    size_t kept = 0;
    for (size_t i = 0; i < curve.count; i++)
        if (isfinite(curve.keys[i].value) &&
            (!kept || curve.keys[i].seconds > curve.keys[kept - 1].seconds))
            curve.keys[kept++] = curve.keys[i];
    curve.count = kept;
    for (size_t i = 0; i + 1 < curve.count; i++)
        for (size_t side = 0; side < 2; side++)
            if (curve.keys[i].is_automatic || !isfinite(curve.keys[i].slopes[side]))
                curve.keys[i].slopes[side] = automatic_slope(curve, i + side);
    return curve;
}

static double bezier(double a, double b, double c, double d, double t)
{
    double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

static double cubic_at(const FbxKey *key, double share)
{
    double t = share, length = key[1].seconds - key->seconds;
    if (key->weights[0] != THIRD ||
        key->weights[1] != THIRD) { /* time itself is then a cubic of t */
        t = 0.5;
        for (int halvings = 2; halvings < 24; halvings++)
            t += ldexp(bezier(0, key->weights[0], 1 - key->weights[1], 1, t) < share ? 1 : -1,
                       -halvings);
    }
    return bezier(key->value, key->value + length * key->slopes[0] * key->weights[0],
                  key[1].value - length * key->slopes[1] * key->weights[1], key[1].value, t);
}

float fbx_curve_at(FbxCurve curve, double seconds)
{
    size_t low = 0;
    for (size_t high = curve.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(curve.keys[middle].seconds <= seconds ? &low : &high) = middle;
    }
    const FbxKey *key = &curve.keys[low];
    if (seconds <= key->seconds || low + 1 == curve.count || key->interpolation == FBX_HOLD)
        return key->value;
    double share = key->interpolation == FBX_HOLD_NEXT
                       ? 1
                       : (seconds - key->seconds) / (key[1].seconds - key->seconds);
    double value = key->interpolation == FBX_CUBIC
                       ? cubic_at(key, share)
                       : (1 - share) * key->value + share * key[1].value;
    return (float)CLAMP(value, -1e30, 1e30);
}
