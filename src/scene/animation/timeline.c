#include "scene/animation/timeline.h"

enum { EMPTY_RANGE_SECONDS = 5 };

static Pooled chosen_clip(const Scene *scene)
{
    if (scene_stage(scene) == SCENE_DOCUMENT)
        return timeline_settings(scene)->clip;
    const Animation *animation = animation_get(&scene->world, scene_stage_root(scene));
    return animation ? animation->clip : (Pooled){0};
}

const Clip *timeline_clip(const Scene *scene)
{
    return clips_find(&scene->clips, scene_stage(scene), chosen_clip(scene));
}

const char *timeline_clip_name(const Scene *scene)
{
    const Clip *clip = timeline_clip(scene);
    Pooled name = clip ? clip->name : chosen_clip(scene);
    return name.index ? pool_string(&scene->pool, name) : DEFAULT_CLIP_NAME;
}

const Clip *timeline_shown_clip(const Scene *scene)
{
    const Playhead *playhead = &scene->playhead;
    if (playhead->mode != PLAY_SOLO)
        return timeline_clip(scene);
    return playhead->solo_document == scene_stage(scene)
               ? clips_find(&scene->clips, playhead->solo_document, playhead->solo_clip)
               : NULL;
}

void timeline_list_clips(const Scene *scene, ClipList *list)
{
    const Clips *clips = &scene->clips;
    for (size_t i = 0; i < clips->all.count; i++)
        if (clips->all.items[i].document == scene_stage(scene) && !clips->all.items[i].loan)
            array_push(list, &clips->all.items[i]);
    if (list->count == clips->all.count)
        return;

    bool *is_listed = NEW(bool, clips->all.count);
    ClipList playable = {0};
    Entity root = scene_stage_root(scene);
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        playable.count = 0;
        if (animation_get(&scene->world, e))
            clips_list_playable(clips, &scene->world, e, &playable);
        for (size_t i = 0; i < playable.count; i++) {
            const Clip *clip = playable.items[i];
            if (clip->document != scene_stage(scene) && !is_listed[clip - clips->all.items])
                array_push(list, clip);
            is_listed[clip - clips->all.items] = true;
        }
    }
    array_free(&playable);
    memory_free(is_listed);
}

/* Where a player's last clip has played once. A loop has no end of its own, so it counts only if
 * nothing else does, or if it is cued last. */
static float player_end(const Player *player, bool counts_loops)
{
    const Track *cues = player->cues;
    Pooled name = cues ? cues->cues[cues->key_count - 1] : player->settings.clip;
    float start = cues ? cues->curve.times[cues->key_count - 1] : player->settings.start_seconds;
    float speed = fabsf(player->settings.speed), end = 0;
    if (speed == 0 || (player->settings.loops && !counts_loops && !(cues && start > 0)))
        return 0;
    for (uint32_t i = 0; i < player->binding_count; i++)
        if (player->bindings[i].clip->name.index == name.index)
            end = fmaxf(end, player->bindings[i].clip->duration / speed);
    return end + (player->settings.loops ? fmaxf(start, 0) : start);
}

float timeline_content_end(const Scene *scene)
{
    const Mixer *mixer = &scene->mixer;
    float own = mixer->stage ? mixer->stage->clip->duration : 0, end = own;
    for (size_t i = 0; i < mixer->players.count; i++)
        end = fmaxf(end, player_end(&mixer->players.items[i], own == 0));
    return fminf(end, MAX_SECONDS);
}

TimeRange timeline_range(const Scene *scene)
{
    const Timeline *timeline = timeline_settings(scene);
    float start = timeline->start_seconds;
    float end = timeline->end_seconds > start ? timeline->end_seconds : timeline_content_end(scene);
    return (TimeRange){start, end > start ? end : start + EMPTY_RANGE_SECONDS};
}

float timeline_seconds_or(const Scene *scene, float usual_seconds)
{
    const Timeline *timeline = timeline_settings(scene);
    float seconds = timeline->end_seconds - timeline->start_seconds;
    return seconds > 0 ? seconds : usual_seconds;
}

float timeline_snap(const Scene *scene, double seconds)
{
    double fps = timeline_settings(scene)->fps;
    return (float)CLAMP(round(seconds * fps) / fps, 0, MAX_SECONDS);
}

void playhead_seek(Scene *scene, double seconds)
{
    scene->playhead.seconds = seconds;
}

void playhead_set_playing(Scene *scene, bool is_playing)
{
    Playhead *playhead = &scene->playhead;
    TimeRange range = timeline_range(scene);
    if (playhead->is_playing == is_playing)
        return;
    if (!is_playing)
        playhead_seek(scene, timeline_snap(scene, playhead->seconds));
    else if (playhead->seconds < range.start || playhead->seconds >= range.end - 1e-3)
        playhead_seek(scene, range.start);
    playhead->is_playing = is_playing;
    playhead->clock = -1;
}

void playhead_set_mode(Scene *scene, PlayMode mode, const Clip *solo)
{
    scene->playhead.mode = mode;
    scene->playhead.solo_document = solo ? solo->document : 0;
    scene->playhead.solo_clip = solo ? solo->name : (Pooled){0};
    world_mark(&scene->world, scene_settings(scene), COMPONENT_BIT(COMPONENT_TIMELINE));
}

void playhead_advance(Scene *scene, double clock)
{
    Playhead *playhead = &scene->playhead;
    if (!playhead->is_playing)
        return;
    double seconds = playhead->seconds + (playhead->clock < 0 ? 0 : clock - playhead->clock);
    playhead->clock = clock;
    TimeRange range = timeline_range(scene);
    if (seconds >= range.end && timeline_settings(scene)->loops) {
        seconds = range.start + fmod(seconds - range.start, range.end - range.start);
    } else if (seconds >= range.end) {
        seconds = range.end;
        playhead->is_playing = false;
    }
    playhead_seek(scene, seconds);
}
