#include "scene/animation/track.h"

#include "base/json/field_json.h"

bool track_init(Track *track, Id target, const char *field, Error *error)
{
    enum {
        POSABLE = COMPONENT_BIT(COMPONENT_TRANSFORM) | COMPONENT_BIT(COMPONENT_LIGHT) |
                  COMPONENT_BIT(COMPONENT_CAMERA) | COMPONENT_BIT(COMPONENT_MATERIAL) |
                  COMPONENT_BIT(COMPONENT_ENVIRONMENT)
    };
    FieldPath path;
    if (!field_path_parse(field, &path, error))
        return false;
    *track = (Track){
        .curve = {.width = (uint32_t)field_float_count(&path.whole),
                  .is_rotation = path.whole.type == FIELD_QUAT},
        .kind = path.is_angles ? TRACK_ANGLES : TRACK_NUMBERS,
        .target = target,
        .field = field,
        .component = path.component,
        .rows = path.rows,
        .offset = (uint32_t)path.whole.offset,
        .morph_target = path.member,
    };
    if (path.component == COMPONENT_ANIMATION && path.leaf.type == FIELD_TEXT) {
        track->kind = TRACK_CUES;
    } else if (path.component == COMPONENT_MESH && path.leaf.type == FIELD_JSON) {
        track->kind = TRACK_WEIGHTS;
        track->curve.width = path.member ? 1 : 0;
    } else if (!track->curve.width || !(POSABLE & COMPONENT_BIT(path.component))) {
        return error_set(error,
                         "%.100s cannot have keys. They are for the numbers and colours of a "
                         "transform, light, camera, material or the environment, for "
                         "mesh.weights.NAME, and for animation.clip",
                         field);
    }
    return true;
}

bool track_read_value(const Track *track, const Pool *pool, Pooled value, float numbers[4])
{
    Arena arena = {0};
    const Json *json = pool_json(pool, value, &arena);
    uint32_t width = track->curve.width;
    numbers[0] = (float)CLAMP(json_number_or(json, 0), -1e30, 1e30);
    bool ok = width == 1 ? json_is(json, JSON_NUMBER) : width && json_floats(json, numbers, width);
    arena_free(&arena);
    if (ok && track->curve.is_rotation)
        glm_quat_normalize(numbers);
    return ok;
}

/* The keys that count, as columns. */
typedef struct {
    Id *ids;
    Pooled *cues;
    float *times, *values;
    Easing *easings;
    uint32_t count, width;
} Keys;

static float value_of(const Keys *keys, size_t key, size_t part)
{
    return keys->values[key * keys->width + part];
}

static float slope_between(const Keys *keys, size_t a, size_t b, size_t part)
{
    return (value_of(keys, b, part) - value_of(keys, a, part)) / (keys->times[b] - keys->times[a]);
}

/* Catmull-Rom: the slope at a key is that from the key before to the key after. A track that ends
 * where it began is a loop, and so has keys on both sides of its ends too. */
static float smooth_slope(const Keys *keys, size_t key, size_t part)
{
    size_t last = keys->count - 1;
    bool is_loop = last > 2 && memcmp(keys->values, keys->values + last * keys->width,
                                      keys->width * sizeof(float)) == 0;
    if (is_loop && (key == 0 || key == last))
        return (slope_between(keys, 0, 1, part) + slope_between(keys, last - 1, last, part)) / 2;
    return slope_between(keys, key ? key - 1 : 0, MIN(key + 1, last), part);
}

/* Each easing is a cubic, and so is given by its slopes at the two ends. Here they are as multiples
 * of the straight line's: ease_in is t^2, which starts at 0 and ends at 2. */
static float eased_slope(const Keys *keys, size_t from, bool is_at_end, size_t part)
{
    static const float factors[EASING_SMOOTH][2] = {
        [EASING_LINEAR] = {1, 1}, [EASING_IN] = {0, 2}, [EASING_OUT] = {2, 0}};
    Easing easing = keys->easings[from];
    if (easing == EASING_SMOOTH)
        return smooth_slope(keys, from + is_at_end, part);
    return factors[easing][is_at_end] * slope_between(keys, from, from + 1, part);
}

/* A step holds its value up to an extra key, a float's breadth before the next. */
static void make_cubic(Curve *curve, const Keys *keys, Arena *arena)
{
    size_t width = keys->width, count = 0;
    float *times = ARENA_NEW(arena, float, 2 * (size_t)keys->count);
    float *values = ARENA_NEW(arena, float, 6 * width * keys->count);
    for (size_t key = 0; key < keys->count; key++) {
        bool is_last = key + 1 == keys->count;
        float *row = values + 3 * width * count;
        times[count++] = keys->times[key];
        for (size_t part = 0; part < width; part++) {
            row[part] = key ? eased_slope(keys, key - 1, true, part) : 0;
            row[width + part] = value_of(keys, key, part);
            row[2 * width + part] = is_last ? 0 : eased_slope(keys, key, false, part);
        }
        if (!is_last && keys->easings[key] == EASING_STEP) {
            times[count++] = nextafterf(keys->times[key + 1], 0);
            memcpy(row + 4 * width, row + width, width * sizeof(float));
        }
    }
    *curve = (Curve){
        times, values, (uint32_t)count, keys->width, INTERPOLATION_CUBIC, curve->is_rotation};
}

static bool all_ease(const Keys *keys, Easing easing)
{
    for (size_t key = 0; key + 1 < keys->count; key++)
        if (keys->easings[key] != easing)
            return false;
    return true;
}

static void add_key(Keys *keys, const Track *track, const NamedKey *named, Pool *pool, Arena *arena)
{
    float numbers[4] = {0};
    float seconds = named->key.seconds;
    if ((keys->count && nextafterf(seconds, 0) <= keys->times[keys->count - 1]) ||
        (track->kind != TRACK_CUES && !track_read_value(track, pool, named->key.value, numbers)))
        return;

    /* q and -q are one rotation, and a cubic goes the long way round to the wrong one. */
    float *value = keys->values + (size_t)keys->count * keys->width;
    if (track->curve.is_rotation && keys->count && glm_vec4_dot(numbers, value - 4) < 0)
        glm_vec4_negate(numbers);
    memcpy(value, numbers, keys->width * sizeof(float));
    keys->ids[keys->count] = named->id;
    if (track->kind == TRACK_CUES)
        keys->cues[keys->count] =
            pool_add_string(pool, json_string_or(pool_json(pool, named->key.value, arena), ""));
    keys->easings[keys->count] = named->key.easing;
    keys->times[keys->count++] = seconds;
}

bool track_set_keys(Track *track, const NamedKey *named, size_t count, Pool *pool, Arena *arena)
{
    Curve *curve = &track->curve;
    Keys keys = {ARENA_NEW(arena, Id, count),     ARENA_NEW(arena, Pooled, count),
                 ARENA_NEW(arena, float, count),  ARENA_NEW(arena, float, 4 * count),
                 ARENA_NEW(arena, Easing, count), .width = curve->width};
    for (size_t i = 0; i < count; i++)
        add_key(&keys, track, &named[i], pool, arena);

    track->keys = keys.ids;
    track->cues = keys.cues;
    track->key_count = curve->key_count = keys.count;
    curve->times = keys.times;
    curve->values = keys.values;
    if (track->kind == TRACK_CUES || all_ease(&keys, EASING_LINEAR))
        curve->interpolation = INTERPOLATION_LINEAR;
    else if (all_ease(&keys, EASING_STEP))
        curve->interpolation = INTERPOLATION_STEP;
    else
        make_cubic(curve, &keys, arena);
    return keys.count > 0;
}
