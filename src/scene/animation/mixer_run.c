/* One moment: clocks are set from the outside in, clips are applied from the inside out, so that an
 * outer one has the last word, and then the matrices are multiplied down the tree. */
#include "math/affine.h"
#include "math/angles.h"
#include "scene/scene.h"

float animation_clip_time(const Animation *settings, float duration, double elapsed)
{
    double seconds = MAX(elapsed, 0) * fabsf(settings->speed);
    if (settings->loops && duration > 0 && seconds > duration)
        seconds -= duration * floor(seconds / duration);
    seconds = MIN(seconds, duration);
    return (float)(settings->speed < 0 ? duration - seconds : seconds);
}

static void start_clip(const Player *player, Pooled name, double elapsed)
{
    for (Binding *b = player->bindings; b < player->bindings + player->binding_count; b++)
        if (b->clip->name.index == name.index)
            b->seconds = animation_clip_time(&player->settings, b->clip->duration, elapsed);
}

/* A cue starts its clip from the beginning, and the clip before it plays on while it fades. */
static void follow_cues(Player *player)
{
    const Track *cues = player->cues;
    const float *times = cues->curve.times;
    float now = player->cuer->seconds;
    if (now < times[0])
        return;
    uint32_t cue = curve_find(&cues->curve, now).key;
    Pooled before = cue ? cues->cues[cue - 1] : player->settings.clip;
    float elapsed = now - times[cue];
    for (uint32_t i = 0; i < player->binding_count; i++)
        player->bindings[i].seconds = -1;

    player->clip = cues->cues[cue];
    if (elapsed < player->settings.fade_seconds && times[cue] > 0 &&
        before.index != player->clip.index) {
        player->fading_clip = before;
        player->share = glm_smoothstep(0, player->settings.fade_seconds, elapsed);
        start_clip(player, before, now - (cue ? times[cue - 1] : player->settings.start_seconds));
    }
    start_clip(player, player->clip, elapsed);
}

static void set_clocks(Player *player, double seconds)
{
    for (uint32_t i = 0; i < player->binding_count; i++)
        player->bindings[i].seconds = -1;
    player->clip = player->settings.clip;
    player->share = 1;
    start_clip(player, player->clip, seconds - player->settings.start_seconds);
    if (player->cues) {
        follow_cues(player);
        player->shown->clip = player->clip;
    }
}

static void apply_angles(const Curve *curve, CurvePlace place, float *rotation)
{
    Vec3 degrees;
    curve_value_at(curve, place, degrees.raw);
    transform_set_angles((Transform *)((uint8_t *)rotation - offsetof(Transform, pose.rotation)),
                         degrees);
}

/* The tracks of a model's clip mostly share their times, which are then searched once. */
static void apply(const Binding *binding)
{
    const float *times = NULL;
    CurvePlace place = {0};
    for (uint32_t i = 0; i < binding->clip->track_count; i++) {
        const Track *track = &binding->clip->tracks[i];
        float *value = binding->outputs[i].value;
        if (!value)
            continue;
        if (track->curve.times != times)
            place = curve_find(&track->curve, binding->seconds);
        times = track->curve.times;
        if (track->kind == TRACK_ANGLES)
            apply_angles(&track->curve, place, value);
        else
            curve_value_at(&track->curve, place, value);
    }
}

static void apply_clip(const Player *player, Pooled name)
{
    for (uint32_t i = 0; i < player->binding_count; i++)
        if (player->bindings[i].clip->name.index == name.index)
            apply(&player->bindings[i]);
}

typedef enum { OUTPUTS_REST, OUTPUTS_SAVE, OUTPUTS_MIX } OutputPass;

/* Visits all that any of the player's clips writes. Saving appends to the scratch, and mixing takes
 * two such saves from it. */
static void visit_outputs(Mixer *mixer, const Player *player, OutputPass pass)
{
    size_t at = 0, half = mixer->scratch.count / 2;
    for (const Binding *b = player->bindings; b < player->bindings + player->binding_count; b++) {
        for (uint32_t i = 0; i < b->clip->track_count; i++) {
            const Track *track = &b->clip->tracks[i];
            Output output = b->outputs[i];
            bool is_rotation = track->curve.is_rotation || track->kind == TRACK_ANGLES;
            uint32_t width = is_rotation ? 4 : track->curve.width;
            if (!output.value)
                continue;
            if (pass == OUTPUTS_REST)
                memory_copy_few(output.value, output.rest, width * sizeof(float));
            else if (pass == OUTPUTS_SAVE)
                for (uint32_t k = 0; k < width; k++)
                    array_push(&mixer->scratch, output.value[k]);
            else
                curve_mix(mixer->scratch.items + at, mixer->scratch.items + half + at,
                          player->share, width, is_rotation, output.value);
            at += width;
        }
    }
}

/* A cross-fade mixes two whole poses, in which what a clip does not drive is at rest. */
static void play(Mixer *mixer, const Player *player)
{
    mixer->scratch.count = 0;
    if (player->share < 1) {
        visit_outputs(mixer, player, OUTPUTS_REST);
        apply_clip(player, player->fading_clip);
        visit_outputs(mixer, player, OUTPUTS_SAVE);
    }
    if (player->cues)
        visit_outputs(mixer, player, OUTPUTS_REST);
    apply_clip(player, player->clip);
    if (player->share < 1) {
        visit_outputs(mixer, player, OUTPUTS_SAVE);
        visit_outputs(mixer, player, OUTPUTS_MIX);
    }
}

static Mat4 local_matrix(Pose pose, const RootMotion *root_motion)
{
    if (!root_motion)
        return pose_matrix(pose);
    return glms_mat4_mul(glms_mat4_mul(pose_matrix(pose), root_motion->root_from_rest),
                         pose_matrix(root_motion->posed.pose));
}

Pose mixer_local_pose(const Scene *scene, Entity entity)
{
    Pose pose = scene_shown_pose(scene, entity);
    const Posed *root_motion = mixer_find(&scene->mixer, entity, POSED_ROOT_MOTION);
    if (root_motion)
        pose_under(MAT4_IDENTITY, local_matrix(pose, root_motion->value), pose, &pose);
    return pose;
}

static void move(const Mixer *mixer, Mat4 *world_from_local)
{
    for (size_t i = 0; i < mixer->movers.count; i++) {
        const MovingNode *mover = &mixer->movers.items[i];
        const Pose *pose = &mover->transform->pose;
        const Mat4 *parent = &world_from_local[mover->parent_index];
        if (mover->root_motion || pose_has_shear(pose))
            world_from_local[mover->index] =
                glms_mat4_mul(*parent, local_matrix(*pose, mover->root_motion));
        else
            affine_multiply_pose(parent, pose, &world_from_local[mover->index]);
    }
}

void mixer_run(Scene *scene)
{
    Mixer *mixer = &scene->mixer;
    scene->mixed_seconds = scene->playhead.seconds;
    if (mixer->stage)
        mixer->stage->seconds = (float)scene->playhead.seconds;
    for (size_t i = 0; i < mixer->players.count; i++)
        set_clocks(&mixer->players.items[i], scene->playhead.seconds);
    for (size_t i = mixer->players.count; i-- > 0;)
        play(mixer, &mixer->players.items[i]);
    if (mixer->stage)
        apply(mixer->stage);

    /* A smooth curve can overshoot its keys. */
    for (size_t i = 0; i < mixer->clamped.count; i++) {
        const Posed *posed = &mixer->posed.items[mixer->clamped.items[i]];
        fields_clamp(component_types[posed->component].fields, posed->value);
    }
    move(mixer, scene->hierarchy.world_from_local.items);
}
