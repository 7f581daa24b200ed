/* clips.h: every clip of the open documents, whether a model brought it or keys make it up. */
#pragma once

#include "scene/animation/track.h"
#include "scene/prefab/prefab_graph.h"

/* What a clip is called until the user names one. */
#define DEFAULT_CLIP_NAME "Main"

typedef struct {
    Id document; /* the scene, a prefab or a model */
    Pooled name;
    float duration;
    const Track *tracks; /* those of keys are sorted by target and field */
    uint32_t track_count;
    bool is_keyed;
    Id loan; /* 0 unless it is borrowed; see borrowed_clips.h */
} Clip;

/* A zeroed one is empty. A pointer to a clip lasts until the next scene_update. */
typedef struct {
    ARRAY(Clip) all; /* a model's in its own order, and keyed ones by name */
    Arena arena;     /* the keyed ones' tracks */
    Arena borrowed;  /* and the borrowed ones' */
    bool has_cues;
} Clips;

void clips_free(Clips *clips);

/* For a model's clip, whose tracks must last until its clips are removed. */
void clips_add(Clips *clips, Clip clip);
void clips_remove_model(Clips *clips, Id model);

/* The system: makes the keyed clips again if any key has changed. */
void clips_update(Clips *clips, const World *world, Pool *pool, const Changes *changes);

/* NULL if there is none. An empty name finds the document's first. */
const Clip *clips_find(const Clips *clips, Id document, Pooled name);

typedef struct {
    const Track *items;
    size_t count;
} TrackSpan;

/* These two find only tracks that are made of keys. `clip` may be NULL. */
TrackSpan clip_tracks_of(const Clip *clip, Id target);
const Track *clip_find_track(const Clip *clip, Id target, const char *field);

/* The documents whose clips an object can play, from the outside in: its prefab, the prefab or
 * model that this is a variant of, and so on. A prefab's root has its own prefab first. */
typedef struct {
    Id items[PREFAB_MAX_NESTING];
    size_t count;
} ClipSources;

ClipSources clip_sources(const World *world, Entity entity);

typedef ARRAY(const Clip *) ClipList;

/* Tells apart the sets of clips that objects borrow; 0 if this one borrows none. */
Id clip_loan(const World *world, Entity entity);

/* Appends the clips of those documents, and then those that it borrows. Several may have one name,
 * and then play together. */
void clips_list_playable(const Clips *clips, const World *world, Entity entity, ClipList *list);
