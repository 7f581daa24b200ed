/* Exporters sample every joint in every frame, whether it moves or not. */
#include "formats/optimise/optimise.h"

static bool are_near(const Curve *curve, const float *a, const float *b, float tolerance)
{
    float sign = curve->is_rotation && glm_vec4_dot((float *)a, (float *)b) < 0 ? -1 : 1;
    for (uint32_t i = 0; i < curve->width; i++)
        if (fabsf(a[i] - sign * b[i]) > tolerance)
            return false;
    return true;
}

/* In the track's own unit. For a position it is a share of how far the track moves, which must not
 * depend on where that happens; but what an exporter's rounding leaves is no motion. Other numbers
 * are measured from 0. */
static float tolerance_of(const ModelTrack *track, float share)
{
    const Curve *curve = &track->curve;
    float largest = 0, furthest = 0;
    for (size_t key = 0; key < curve->key_count; key++) {
        for (uint32_t i = 0; i < curve->width; i++) {
            float value = curve_key_value(curve, key)[i];
            largest = MAX(largest, fabsf(value));
            furthest = MAX(furthest, fabsf(value - curve_key_value(curve, 0)[i]));
        }
    }
    bool is_position = strcmp(track->field, "transform.position") == 0;
    return is_position ? MAX(share * furthest, 4e-6F * largest) : share * largest;
}

static bool is_constant(const Curve *curve, float tolerance)
{
    for (size_t key = 0; key < curve->key_count; key++) {
        const float *value = curve_key_value(curve, key);
        if (!are_near(curve, value, curve_key_value(curve, 0), tolerance) ||
            (curve->interpolation == INTERPOLATION_CUBIC &&
             !(floats_are_zero(value - curve->width, curve->width) &&
               floats_are_zero(value + curve->width, curve->width))))
            return false;
    }
    return true;
}

/* NULL for what is no part of a node's pose, or of a mesh's. */
static const float *rest_value(const Model *model, const ModelTrack *track)
{
    const ModelNode *node = track->node == MODEL_NONE ? NULL : &model->nodes[track->node];
    const ModelRig *rig = node ? model_node_rig(model, node) : NULL;
    Bytes field = bytes_of(track->field);
    return !node                                   ? NULL
           : bytes_is(field, "transform.position") ? node->pose.position.raw
           : bytes_is(field, "transform.rotation") ? node->pose.rotation.raw
           : bytes_is(field, "transform.scale")    ? node->pose.scale.raw
           : bytes_is(field, "mesh.weights") && rig && rig->target_count == track->curve.width
               ? rig->weights
               : NULL;
}

/* Tracks with the same times share them in the file, so thinning one has to be worth its own. */
static void thin_out(Curve *curve, float tolerance, uint32_t least_saving, Arena *arena)
{
    Curve thinned = *curve;
    thinned.times = memory_copy(curve->times, curve->key_count * sizeof(float));
    thinned.values = memory_copy(curve->values, curve_number_count(curve) * sizeof(float));
    curve_drop_keys_within(&thinned, tolerance);
    if (thinned.key_count + least_saving <= curve->key_count) {
        curve->key_count = thinned.key_count;
        curve->times = arena_copy(arena, thinned.times, curve->key_count * sizeof(float));
        curve->values =
            arena_copy(arena, thinned.values, curve_number_count(curve) * sizeof(float));
    }
    memory_free((float *)thinned.times);
    memory_free((float *)thinned.values);
}

static float end_of(const Curve *curve)
{
    return curve->times[curve->key_count - 1];
}

/* Returns whether the track is still needed. */
static bool shorten(ExportJob *job, const Model *model, ModelTrack *track)
{
    static const float start = 0;
    Curve *curve = &track->curve;
    bool is_compressed = job->options.compression != COMPRESS_NONE;
    float tolerance = tolerance_of(track, is_compressed ? 2e-4F : 1e-5F);
    if (!is_constant(curve, tolerance)) {
        if (curve->interpolation == INTERPOLATION_LINEAR)
            thin_out(curve, tolerance, is_compressed ? 16 + curve->key_count / 2 : 1, &job->arena);
        return true;
    }
    *curve = (Curve){&start, curve_key_value(curve, 0), 1, curve->width,
                     .is_rotation = curve->is_rotation};
    const float *rest = rest_value(model, track);
    return !rest || !are_near(curve, curve->values, rest, tolerance);
}

/* A clip lasts until its last key, so one track has to reach that far. */
static void shorten_clip(ExportJob *job, const Model *model, ModelClip *clip)
{
    ModelTrack longest = clip->tracks[0];
    uint32_t kept = 0;
    float end = -INFINITY;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        ModelTrack track = clip->tracks[i];
        longest = end_of(&track.curve) > end_of(&longest.curve) ? track : longest;
        if (shorten(job, model, &track)) {
            clip->tracks[kept++] = track;
            end = MAX(end, end_of(&track.curve));
        }
    }
    if (end < end_of(&longest.curve)) {
        const float *last_time = longest.curve.times + longest.curve.key_count - 1;
        uint32_t place = 0;
        shorten(job, model, &longest);
        longest.curve.times = last_time;
        while (place < kept && clip->tracks[place].curve.values != longest.curve.values)
            place++;
        if (place < kept)
            clip->tracks[place].curve.times = last_time;
        else
            clip->tracks[kept++] = longest;
    }
    clip->track_count = kept;
}

void optimise_clips(ExportJob *job, Model *model)
{
    for (uint32_t i = 0; i < model->clip_count; i++)
        if (model->clips[i].track_count)
            shorten_clip(job, model, &model->clips[i]);
}
