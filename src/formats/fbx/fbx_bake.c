/* A take keys each Euler angle apart, before pivots and inherited scales have had their say. No
 * curve of a Model can do that, so the take is played, and the poses are recorded. */
#include "formats/fbx/fbx_deform.h"
#include "formats/fbx/fbx_take.h"
#include "formats/names.h"

enum { BAKING_FPS = 60, MOST_SECONDS = 16000 };

typedef ARRAY(double) Times;

typedef struct {
    int32_t node;
    const FbxDriver *drivers[FBX_MOVING_COUNT];
    Pose *poses; /* one for each time */
} Mover;

typedef struct {
    Fbx *fbx;
    FbxTake take;
    Times times;
    ARRAY(ModelTrack) tracks;
} Baker;

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool changes(FbxCurve curve)
{
    for (size_t i = 1; i < curve.count; i++)
        if (curve.keys[i].value != curve.keys[0].value)
            return true;
    return false;
}

/* To a tenth of a millisecond, since most curves have the same times. */
static void add_time(Baker *baker, IdMap *is_listed, double seconds)
{
    if (seconds < baker->take.start || seconds > baker->take.end)
        return;
    Id key = (Id)llround((seconds - baker->take.start) * 1e4);
    if (!id_map_get(is_listed, key))
        array_push(&baker->times, seconds);
    id_map_put(is_listed, key, 1);
}

/* The keys, the moments beside a jump, and even steps wherever keys lie further apart than frames
 * do. */
static void choose_times(Baker *baker)
{
    const FbxTake *take = &baker->take;
    IdMap is_listed = {0};
    add_time(baker, &is_listed, take->start);
    add_time(baker, &is_listed, take->end);
    for (size_t i = 0; i < 3 * take->drivers.count; i++) {
        FbxCurve curve = take->drivers.items[i / 3]->curves[i % 3];
        for (size_t k = 0, count = changes(curve) ? curve.count : 0; k < count; k++) {
            const FbxKey *key = &curve.keys[k];
            add_time(baker, &is_listed, key->seconds);
            if (key->interpolation <= FBX_HOLD_NEXT && k + 1 < count)
                add_time(baker, &is_listed,
                         key->interpolation == FBX_HOLD ? key[1].seconds - 0.001
                                                        : key->seconds + 0.001);
        }
    }
    array_sort(&baker->times, compare_times);
    for (size_t i = 1, count = baker->times.count; i < count; i++) {
        double from = baker->times.items[i - 1], length = baker->times.items[i] - from;
        int steps = length > 2.1 / BAKING_FPS ? (int)lround(length * BAKING_FPS) : 1;
        for (int step = 1; step < steps; step++)
            add_time(baker, &is_listed, from + length * step / steps);
    }
    array_sort(&baker->times, compare_times);
    id_map_free(&is_listed);
}

/* `values` has `stride` numbers for each time. A track that only repeats `rest` is left out. */
static void add_track(Baker *baker, int32_t node, const char *field, const float *values,
                      size_t stride, const float *rest, uint32_t width)
{
    Fbx *fbx = baker->fbx;
    float *times = NEW(float, baker->times.count), *numbers = NEW(float, baker->times.count *width);
    Curve curve = {times, numbers, 0, width,
                   .is_rotation = strcmp(field, "transform.rotation") == 0};
    bool differs = false;
    for (size_t i = 0; i < baker->times.count; i++) {
        times[curve.key_count] = (float)(baker->times.items[i] - baker->take.start);
        if (i && times[curve.key_count] <= times[curve.key_count - 1])
            continue;
        float *value = memcpy(numbers + (size_t)curve.key_count++ * width, values + i * stride,
                              width * sizeof(float));
        if (curve.is_rotation && glm_vec4_dot(value, i ? value - 4 : (float *)rest) < 0)
            glm_vec4_negate(value);
        for (uint32_t k = 0; k < width; k++)
            differs |= fabsf(value[k] - rest[k]) > 1e-6F * fmaxf(fabsf(rest[k]), 1);
    }
    if (!floats_are_finite(numbers, (size_t)curve.key_count * width)) {
        fbx_fail(&fbx->tree, fbx->places.items[node].object->node->name.data,
                 "a take moves %s too far", fbx->builder.nodes.items[node].name);
    } else if (differs) {
        curve_drop_redundant_keys(&curve);
        curve.times = arena_copy(&fbx->builder.out->arena, times, curve.key_count * sizeof(float));
        curve.values = arena_copy(&fbx->builder.out->arena, numbers,
                                  curve_number_count(&curve) * sizeof(float));
        array_push(&baker->tracks, (ModelTrack){node, MODEL_NONE, field, curve});
    }
    memory_free(times);
    memory_free(numbers);
}

static void add_pose_tracks(Baker *baker, const Mover *mover)
{
    static const struct {
        const char *field;
        uint32_t first, width;
    } parts[] = {{"transform.position", offsetof(Pose, position) / sizeof(float), 3},
                 {"transform.rotation", offsetof(Pose, rotation) / sizeof(float), 4},
                 {"transform.scale", offsetof(Pose, scale) / sizeof(float), 3},
                 {"transform.shear", offsetof(Pose, shear) / sizeof(float), 3}};
    const ModelBuilder *builder = &baker->fbx->builder;
    const ModelNode *node = &builder->nodes.items[mover->node];
    size_t before = baker->tracks.count;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        add_track(baker, mover->node, parts[i].field, (const float *)mover->poses + parts[i].first,
                  sizeof(Pose) / sizeof(float), (const float *)&node->pose + parts[i].first,
                  parts[i].width);
    ModelRig *rig = node->mesh == MODEL_NONE ? NULL : builder->meshes.items[node->mesh].rig;
    if (rig && rig->joint_count && baker->tracks.count > before)
        rig->ignores_node = true;
}

typedef ARRAY(Mover) Movers;

/* A node that is not keyed moves too, if it undoes the scale of a parent that does. */
static Movers list_movers(const Baker *baker)
{
    Fbx *fbx = baker->fbx;
    Movers movers = {0};
    bool *scales = NEW(bool, fbx->places.count);
    for (int32_t i = 0; i < (int32_t)fbx->places.count; i++) {
        const FbxPlace *place = &fbx->places.items[i];
        int32_t parent = fbx->builder.nodes.items[i].parent;
        Mover mover = {i};
        uint64_t layers = 0;
        for (int k = 0; k < FBX_MOVING_COUNT; k++)
            for (const FbxDriver *d = mover.drivers[k] =
                     fbx_take_driver(&baker->take, place->object, bytes_of(fbx_moving_names[k]));
                 d; d = d->next)
                layers++;
        scales[i] = mover.drivers[FBX_SCALING] || (parent != MODEL_NONE && scales[parent] &&
                                                   place->transform.inheritance != INHERIT_MATRIX);
        uint64_t cost = layers || scales[i] || place->target != MODEL_NONE
                            ? baker->times.count * (sizeof(Pose) + layers * sizeof(Vec3))
                            : 0;
        if (fbx_spend(&fbx->tree, place->object->node, cost + sizeof(Pose)) && cost) {
            mover.poses = NEW(Pose, baker->times.count);
            array_push(&movers, mover);
        }
    }
    memory_free(scales);
    return movers;
}

static void bake_poses(Baker *baker)
{
    Fbx *fbx = baker->fbx;
    Movers movers = list_movers(baker);
    FbxPlace *now = memory_copy(fbx->places.items, fbx->places.count * sizeof(FbxPlace));
    ModelNode *posed = memory_copy(fbx->builder.nodes.items, fbx->places.count * sizeof(ModelNode));
    for (size_t t = 0; t < baker->times.count && !fbx->tree.has_failed; t++) {
        for (size_t i = 0; i < movers.count; i++) {
            const Mover *mover = &movers.items[i];
            const ModelNode *node = &fbx->builder.nodes.items[mover->node];
            FbxTransform *transform = &now[mover->node].transform;
            for (int k = 0; k < FBX_MOVING_COUNT; k++)
                transform->moving[k] =
                    fbx_drive(mover->drivers[k], baker->times.items[t],
                              fbx->places.items[mover->node].transform.moving[k], k == FBX_SCALING);
            mover->poses[t] = posed[mover->node].pose = fbx_pose(
                transform, node->parent == MODEL_NONE ? NULL : &now[node->parent].transform,
                fbx->space, t ? mover->poses[t - 1] : node->pose);
        }
        for (size_t i = 0; i < movers.count; i++) {
            int32_t node = movers.items[i].node;
            if (now[node].target != MODEL_NONE)
                fbx_aim(fbx, posed, node);
            movers.items[i].poses[t] = posed[node].pose;
        }
    }
    memory_free(posed);
    for (size_t i = 0; i < movers.count; i++) {
        if (!fbx->tree.has_failed)
            add_pose_tracks(baker, &movers.items[i]);
        memory_free(movers.items[i].poses);
    }
    memory_free(now);
    array_free(&movers);
}

static void bake_weights(Baker *baker, int32_t node, const ModelRig *rig, FbxRange channels)
{
    Fbx *fbx = baker->fbx;
    float *weights = NULL;
    size_t width = rig->target_count, count = baker->times.count;
    for (uint32_t i = 0; i < channels.count; i++) {
        const FbxChannel *channel = &fbx->channels.items[channels.first + i];
        const FbxDriver *driver = fbx_take_driver(&baker->take, channel->holder, channel->property);
        if (!fbx_spend(&fbx->tree, channel->holder->node,
                       driver && !weights ? (uint64_t)count * width * sizeof(Vec4)
                                          : sizeof(Vec4)) ||
            !driver)
            continue;
        if (!weights) {
            weights = NEW(float, count *width);
            for (size_t t = 0; t < count; t++)
                memcpy(weights + t * width, rig->weights, width * sizeof(float));
        }
        FbxNode slider = fbx_property(channel->holder, channel->property);
        for (size_t t = 0; t < count; t++)
            fbx_channel_weights(channel,
                                fbx_drive(driver, baker->times.items[t],
                                          VEC3((float)fbx_number(&slider, 0, 0), 0, 0), false)
                                    .x,
                                weights + t * width);
    }
    if (weights)
        add_track(baker, node, "mesh.weights", weights, width, rig->weights, rig->target_count);
    memory_free(weights);
}

static void bake_optics(Baker *baker, int32_t node)
{
    Fbx *fbx = baker->fbx;
    FbxOptic optics[2];
    for (size_t i = 0, count = fbx_list_optics(fbx, node, optics); i < count; i++) {
        const FbxOptic *optic = &optics[i];
        const FbxDriver *driver =
            fbx_take_driver(&baker->take, optic->source, bytes_of(optic->property));
        if (!driver || !fbx_spend(&fbx->tree, optic->source->node,
                                  (uint64_t)baker->times.count * sizeof(Pose)))
            continue;
        Vec3 *values = NEW(Vec3, baker->times.count),
             rest = fbx_optic_value(fbx, node, optic, optic->rest);
        for (size_t t = 0; t < baker->times.count; t++)
            values[t] = fbx_optic_value(
                fbx, node, optic, fbx_drive(driver, baker->times.items[t], optic->rest, false));
        add_track(baker, node, optic->field, (const float *)values, 3, rest.raw, optic->width);
        memory_free(values);
    }
}

/* Returns whether any curve has keys. */
static bool warn_of_the_rest(const Baker *baker)
{
    bool has_keys = false;
    for (size_t i = 0; i < 3 * baker->take.drivers.count; i++) {
        const FbxDriver *driver = baker->take.drivers.items[i / 3];
        has_keys |= driver->curves[i % 3].count > 0;
        if (!driver->is_used && !driver->is_echo && changes(driver->curves[i % 3]))
            builder_warn(&baker->fbx->builder, "the keys of \"%.*s\" are left out",
                         (int)MIN(driver->property.size, 80), driver->property.data);
    }
    return has_keys;
}

static void bake(Fbx *fbx, FbxTake take, const FbxNode *source, UniqueNames *names)
{
    ModelBuilder *builder = &fbx->builder;
    Baker baker = {fbx, take};
    const char *name = builder_name(builder, take.name, "Take");
    if (take.end - take.start > MOST_SECONDS) {
        builder_warn(builder, "of the take %s, only the first %d seconds are read", name,
                     MOST_SECONDS);
        baker.take.end = take.start + MOST_SECONDS;
    }
    double duration = baker.take.end - take.start;
    if (take.drivers.count && duration >= 0 &&
        fbx_spend(&fbx->tree, source, (uint64_t)(duration * BAKING_FPS) * sizeof(Pose))) {
        choose_times(&baker);
        bake_poses(&baker);
        for (size_t i = 0; i < builder->nodes.count; i++) {
            bake_optics(&baker, (int32_t)i);
            int32_t mesh = builder->nodes.items[i].mesh;
            if (mesh != MODEL_NONE && fbx->channels_by_mesh.items[mesh].count)
                bake_weights(&baker, (int32_t)i, builder->meshes.items[mesh].rig,
                             fbx->channels_by_mesh.items[mesh]);
        }
        ModelClip clip = {arena_string(&builder->out->arena, bytes_of(unique_name(names, name))),
                          (float)duration};
        clip.tracks = IMPORTED_MODEL_TAKE(builder->out, &baker.tracks, &clip.track_count);
        if (warn_of_the_rest(&baker))
            array_push(&builder->clips, clip);
    }
    array_free(&baker.times);
    fbx_take_free(&baker.take);
}

void fbx_add_clips(Fbx *fbx)
{
    FbxTree *tree = &fbx->tree;
    UniqueNames names = {0};
    for (size_t i = 0; i < fbx->objects.count && !tree->has_failed; i++)
        if (fbx_is(&fbx->objects.items[i], "AnimationStack"))
            bake(fbx, fbx_read_stack(tree, &fbx->objects.items[i]), fbx->objects.items[i].node,
                 &names);
    for (const FbxNode *take = fbx_child(fbx_child(&tree->root, "Takes"), "Take");
         take && !tree->has_failed; take = fbx_next(take, "Take"))
        bake(fbx, fbx_read_old_take(tree, &fbx->objects, take), take, &names);
    unique_names_free(&names);
}
