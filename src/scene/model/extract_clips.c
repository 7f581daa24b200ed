/* A track's keys are written as they are where the file can say the same with them. Otherwise, as
 * for a cross-fade, the scene is played and the field is recorded, which is called baking. */
#include "scene/model/extract_clips.h"

#include "scene/animation/timeline.h"

enum { BAKING_FPS = 60, MOST_BAKED_NUMBERS = 1 << 25 };

/* What a baked track records. */
typedef struct {
    size_t track;
    Entity entity;
    const float *source; /* NULL for a part of the object's pose, at `offset` in it */
    uint32_t offset;
} Baked;

typedef struct {
    Extractor *extractor;
    float end;
    ARRAY(ModelTrack) tracks;
    ARRAY(Baked) baked;
    IdMap is_taken; /* by entity and field */
} ClipWriter;

/* NULL if its target is not in the model, or a clip with a later word has the field already. */
static ModelTrack *add_track(ClipWriter *writer, Entity entity, Component component,
                             const char *field)
{
    Extractor *extractor = writer->extractor;
    ModelTrack track = {index_in(&extractor->node_by_entity, entity), MODEL_NONE, field};
    if (component == COMPONENT_MATERIAL)
        track.material =
            index_in(&extractor->material_by_id, world_id(&extractor->scene->world, entity));
    if (component == COMPONENT_ENVIRONMENT)
        warnings_add(extractor->warnings, "the keys of the environment are left out");
    Id key = id_derive(entity, bytes_hash(bytes_of(field)));
    if ((track.node == MODEL_NONE && track.material == MODEL_NONE) ||
        id_map_get(&writer->is_taken, key))
        return NULL;
    id_map_put(&writer->is_taken, key, 1);
    array_push(&writer->tracks, track);
    return &array_last(&writer->tracks);
}

static void bake_later(ClipWriter *writer, ModelTrack *track, Baked baked, uint32_t width)
{
    if (!track)
        return;
    track->curve =
        (Curve){.width = width, .is_rotation = strcmp(track->field, "transform.rotation") == 0};
    baked.track = (size_t)(track - writer->tracks.items);
    array_push(&writer->baked, baked);
}

static void bake_pose_later(ClipWriter *writer, Entity entity, FieldMask rows)
{
    static const struct {
        FieldMask rows;
        const char *field;
        uint32_t offset, width;
    } parts[] = {{TRANSFORM_POSITION, "transform.position", offsetof(Pose, position), 3},
                 {TRANSFORM_ROTATION, "transform.rotation", offsetof(Pose, rotation), 4},
                 {TRANSFORM_SCALE, "transform.scale", offsetof(Pose, scale), 3},
                 {TRANSFORM_SHEAR, "transform.shear", offsetof(Pose, shear), 3}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (rows & parts[i].rows)
            bake_later(writer, add_track(writer, entity, COMPONENT_TRANSFORM, parts[i].field),
                       (Baked){.entity = entity, .offset = parts[i].offset}, parts[i].width);
}

typedef struct {
    Curve curve;
    float *times, *values;
    const Curve *source;
    float end;
} Retimed;

/* Where two passes of a loop meet, the second starts a float's breadth later. */
static void add_retimed_key(Retimed *out, double seconds, float own_seconds)
{
    size_t count = out->curve.key_count;
    if (seconds < 0 || seconds > out->end)
        return;
    out->times[count] =
        count ? fmaxf((float)seconds, nextafterf(out->times[count - 1], INFINITY)) : (float)seconds;
    curve_sample(out->source, own_seconds, out->values + count * out->curve.width);
    out->curve.key_count++;
}

/* The curve as an instance plays it, from 0 to the end. False if that takes baking. */
static bool retime(const ClipWriter *writer, const Animation *how, float duration, Curve *curve)
{
    if (how->speed == 1 && how->start_seconds == 0 && (!how->loops || duration >= writer->end))
        return true;
    double period = duration / how->speed, start = how->start_seconds;
    if (curve->interpolation == INTERPOLATION_CUBIC || !(how->speed > 0 && period > 0))
        return false;
    double first = how->loops ? MAX(floor(-start / period), 0) : 0;
    double passes = how->loops ? MAX(ceil((writer->end - start) / period) - first, 1) : 1;
    double room = passes * (curve->key_count + 2) + 2;
    if (room > BAKING_FPS * writer->end + curve->key_count + 4)
        return false;

    Arena *arena = writer->extractor->arena;
    Retimed out = {*curve, ARENA_NEW(arena, float, (size_t)room),
                   ARENA_NEW(arena, float, (size_t)room * curve->width), curve, writer->end};
    out.curve =
        (Curve){out.times, out.values, 0, curve->width, curve->interpolation, curve->is_rotation};
    add_retimed_key(&out, 0, animation_clip_time(how, duration, -start));
    for (uint32_t pass = 0; pass < passes; pass++) {
        double from = start + (first + pass) * period;
        add_retimed_key(&out, from, 0);
        for (uint32_t key = 0; key < curve->key_count; key++)
            if (curve->times[key] > 0 && curve->times[key] < duration)
                add_retimed_key(&out, from + curve->times[key] / how->speed, curve->times[key]);
        add_retimed_key(&out, from + period, duration);
    }
    add_retimed_key(&out, writer->end, animation_clip_time(how, duration, writer->end - start));
    *curve = out.curve;
    return true;
}

/* A curve that is made of keys lasts only until a key changes, and an export may take longer. */
static Curve copy_curve(Arena *arena, Curve curve)
{
    curve.values = arena_copy(arena, curve.values, curve_number_count(&curve) * sizeof(float));
    curve.times = arena_copy(arena, curve.times, curve.key_count * sizeof(float));
    return curve;
}

/* `how` is NULL where cues decide. */
static void add_binding(ClipWriter *writer, const Binding *binding, const Animation *how)
{
    const Scene *scene = writer->extractor->scene;
    for (uint32_t i = 0; i < binding->clip->track_count; i++) {
        const Track *source = &binding->clip->tracks[i];
        const float *output = binding->outputs[i].value;
        Entity entity = binding_target(&scene->world, binding, source);
        bool is_pose = source->component == COMPONENT_TRANSFORM;
        if (!output)
            continue;
        if (is_pose && source->keys && scene_rig(scene, entity) &&
            scene_rig(scene, entity)->joint_count)
            warnings_add(
                writer->extractor->warnings,
                "in a file only its joints move \"%s\", so key its model or a joint instead",
                scene_name(scene, entity));
        if (is_pose && mixer_find(&scene->mixer, entity, POSED_ROOT_MOTION)) {
            bake_pose_later(writer, entity,
                            TRANSFORM_POSITION | TRANSFORM_ROTATION | TRANSFORM_SCALE);
            continue;
        }
        if (source->morph_target) {
            bake_later(writer, add_track(writer, entity, COMPONENT_MESH, "mesh.weights"),
                       (Baked){.source = mixer_find(&scene->mixer, entity, POSED_WEIGHTS)->value},
                       scene_rig(scene, entity)->target_count);
            continue;
        }
        if (source->kind == TRACK_ANGLES) {
            bake_pose_later(writer, entity, TRANSFORM_ROTATION);
            continue;
        }
        ModelTrack *track = add_track(writer, entity, source->component, source->field);
        if (track)
            track->curve =
                source->keys ? copy_curve(writer->extractor->arena, source->curve) : source->curve;
        if (track && !(how && retime(writer, how, binding->clip->duration, &track->curve)))
            bake_later(writer, track, (Baked){.source = output}, source->curve.width);
    }
}

typedef ARRAY(float) Times;

static int compare_times(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* Even steps, and the stage's own keys with the moments just before, so that corners stay sharp. */
static Times baking_times(ClipWriter *writer)
{
    size_t width = 0;
    for (size_t i = 0; i < writer->baked.count; i++)
        width += writer->tracks.items[writer->baked.items[i].track].curve.width;
    double fps = MIN(BAKING_FPS, MOST_BAKED_NUMBERS / ((double)width * writer->end + 1));
    if (fps < BAKING_FPS)
        warnings_add(writer->extractor->warnings,
                     "there is so much animation that some is written at %.2g frames a second",
                     fps);

    Times times = {0};
    for (uint32_t frame = 0; frame / fps < writer->end; frame++)
        array_push(&times, (float)(frame / fps));
    array_push(&times, writer->end);
    const Binding *stage = writer->extractor->scene->mixer.stage;
    for (uint32_t t = 0; stage && fps == BAKING_FPS && t < stage->clip->track_count; t++) {
        const Track *track = &stage->clip->tracks[t];
        for (uint32_t k = 0; track->kind != TRACK_NUMBERS && k < track->curve.key_count; k++) {
            array_push(&times, fminf(track->curve.times[k], writer->end));
            array_push(&times, CLAMP(track->curve.times[k] - 0.001F, 0, writer->end));
        }
    }
    array_sort(&times, compare_times);
    size_t kept = 1;
    for (size_t i = 1; i < times.count; i++)
        if (times.items[i] > times.items[kept - 1])
            times.items[kept++] = times.items[i];
    times.count = kept;
    return times;
}

static void record(const Scene *scene, const Baked *baked, Curve *curve)
{
    Pose pose;
    const float *source = baked->source;
    if (!source) {
        pose = mixer_local_pose(scene, baked->entity);
        source = (const float *)&pose + baked->offset / sizeof(float);
    }
    float *value = (float *)curve->values + (size_t)curve->key_count++ * curve->width;
    memcpy(value, source, curve->width * sizeof(float));
    if (curve->is_rotation && curve->key_count > 1 && glm_vec4_dot(value, value - 4) < 0)
        glm_vec4_negate(value);
}

static void bake(ClipWriter *writer)
{
    Scene *scene = writer->extractor->scene;
    Arena *arena = writer->extractor->arena;
    Times times = baking_times(writer);
    const Baked *end = writer->baked.items + writer->baked.count;
    for (const Baked *baked = writer->baked.items; baked < end; baked++) {
        Curve *curve = &writer->tracks.items[baked->track].curve;
        curve->times = arena_copy(arena, times.items, times.count * sizeof(float));
        curve->values = ARENA_NEW(arena, float, times.count * curve->width);
    }
    for (size_t i = 0; i < times.count; i++) {
        playhead_seek(scene, times.items[i]);
        mixer_run(scene);
        for (const Baked *baked = writer->baked.items; baked < end; baked++)
            record(scene, baked, &writer->tracks.items[baked->track].curve);
    }
    for (const Baked *baked = writer->baked.items; baked < end; baked++)
        curve_drop_redundant_keys(&writer->tracks.items[baked->track].curve);
    array_free(&times);
}

/* Takes all that is playing, from the clip that has the last word inwards. */
static void extract_playing(Extractor *extractor, const char *name, float end)
{
    const Mixer *mixer = &extractor->scene->mixer;
    ClipWriter writer = {extractor, end};
    if (mixer->stage)
        add_binding(&writer, mixer->stage, &(Animation){.speed = 1});
    for (size_t i = 0; i < mixer->players.count; i++) {
        const Player *player = &mixer->players.items[i];
        for (uint32_t k = player->binding_count; k-- > 0;)
            add_binding(&writer, &player->bindings[k], player->cues ? NULL : &player->settings);
    }
    if (writer.baked.count)
        bake(&writer);
    size_t count = writer.tracks.count;
    if (count)
        array_push(&extractor->clips, (ModelClip){name, end,
                                                  arena_copy(extractor->arena, writer.tracks.items,
                                                             count * sizeof(ModelTrack)),
                                                  (uint32_t)count});
    array_free(&writer.tracks);
    array_free(&writer.baked);
    id_map_free(&writer.is_taken);
}

/* Whether what the instances play is more than one of their own clips says. */
static bool plays_a_mixture(const Scene *scene)
{
    Pooled name = {0};
    size_t count = 0;
    for (Query q = world_query(&scene->world, COMPONENT_ANIMATION); query_next(&q);) {
        const Animation *animation = q.value;
        if (!scene_is_present(scene, q.entity))
            continue;
        name = count++ ? name : animation->clip;
        if (animation->clip.index != name.index || animation->speed != 1 ||
            animation->start_seconds != 0)
            return true;
    }
    return false;
}

void extract_clips(Extractor *extractor)
{
    Scene *scene = extractor->scene;
    ClipList clips = {0};
    timeline_list_clips(scene, &clips);
    bool has_own = clips.count && clips.items[0]->document == scene_stage(scene);
    if (!has_own && plays_a_mixture(scene)) {
        playhead_set_mode(scene, PLAY_ALL, NULL);
        scene_update(scene);
        extract_playing(extractor, DEFAULT_CLIP_NAME, timeline_range(scene).end);
    }
    for (size_t i = 0; i < clips.count; i++) {
        const Clip *clip = clips.items[i];
        playhead_set_mode(scene, PLAY_SOLO, clip);
        scene_update(scene);
        float end = fmaxf(clip->duration, timeline_content_end(scene));
        if (clip == timeline_clip(scene))
            end = fmaxf(end, timeline_settings(scene)->end_seconds);
        const char *name = pool_string(&scene->pool, clip->name);
        size_t index = extractor->clips.count;
        extract_playing(extractor, name, end);
        if (extractor->clips.count > index)
            extractor_carry(extractor, EXTRAS_OF_CLIP, index, clip->document,
                            bytes_hash(bytes_of(name)));
    }
    array_free(&clips);
}
