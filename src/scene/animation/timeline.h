/* timeline.h: the stage's own clips, how long its animation lasts, and moving the playhead. */
#pragma once

#include "scene/scene.h"

static inline const Timeline *timeline_settings(const Scene *scene)
{
    return world_get(&scene->world, scene_settings(scene), COMPONENT_TIMELINE);
}

/* The stage's current clip, which gets new keys, and need have none yet. For a prefab that is the
 * clip that its root plays. */
const char *timeline_clip_name(const Scene *scene);

/* NULL while it has no keys. */
const Clip *timeline_clip(const Scene *scene);

/* The same, unless the playhead has another clip play alone. */
const Clip *timeline_shown_clip(const Scene *scene);

/* Appends the stage's own clips, and then those that the objects on it can play, each once. */
void timeline_list_clips(const Scene *scene, ClipList *list);

/* When all that plays has been seen once; 0 if nothing does. */
float timeline_content_end(const Scene *scene);

/* How long the range is, if the user has given it an end. */
float timeline_seconds_or(const Scene *scene, float usual_seconds);

typedef struct {
    float start, end;
} TimeRange;

/* What is played, and made into a video. It is never empty. */
TimeRange timeline_range(const Scene *scene);

/* The time of the nearest frame. */
float timeline_snap(const Scene *scene, double seconds);

/* None of these is an edit. The scene follows at its next update. */
void playhead_seek(Scene *scene, double seconds);
void playhead_set_playing(Scene *scene, bool is_playing);

/* `solo` is for PLAY_SOLO. */
void playhead_set_mode(Scene *scene, PlayMode mode, const Clip *solo);

/* While playing, moves on by as much as the host's `clock` has. */
void playhead_advance(Scene *scene, double clock);
