/* mixer.h: what the clips make of the scene at one moment. It never edits the world: a component
 * that a clip drives has a posed copy here, and the hierarchy gets its matrices from those.
 *
 * The work is in two steps. After any change to the world, mixer_bind looks up all that the playing
 * clips address, and leaves pointers. For each moment, mixer_run only follows them. */
#pragma once

#include "scene/animation/clips.h"
#include "scene/prefab/instances.h"

typedef enum {
    PLAY_ALL,     /* the stage's current clip, and the clip that each instance has chosen */
    PLAY_SOLO,    /* one clip, from its start, wherever it can play */
    PLAY_NOTHING, /* everything is as its document says */
} PlayMode;

/* Which moment is shown. None of it is saved. */
typedef struct {
    double seconds;
    PlayMode mode;
    Id solo_document;
    Pooled solo_clip;
    bool is_playing;
    double clock;   /* the host's, when playing last moved on; negative before the first time */
    bool auto_keys; /* every edit that can be a key becomes one */
} Playhead;

/* Beside the components, what else can be posed. */
enum {
    POSED_WEIGHTS = COMPONENT_COUNT, /* a float for each of the mesh's morph targets */
    POSED_ROOT_MOTION,               /* a RootMotion */
};

typedef struct {
    Entity entity;
    Component component;
    void *value;
    const void *rest;
    FieldMask played; /* the rows that an instance's clip drives, and not the stage's own */
} Posed;

/* A prefab's clip may move the prefab's root. Each instance then moves so from its own place. */
typedef struct {
    Transform posed;
    Mat4 root_from_rest;
} RootMotion;

/* Where one track writes. NULL if its target is missing. */
typedef struct {
    float *value;
    const float *rest;
} Output;

/* One clip, as one object plays it. */
typedef struct {
    const Clip *clip;
    Entity root;
    Output *outputs; /* one for each track */
    float seconds;   /* how far it has come at this moment; negative if it is not playing */
} Binding;

/* NO_ENTITY if it is missing. */
static inline Entity binding_target(const World *world, const Binding *binding, const Track *track)
{
    Id copy = id_in_copy(track->target, binding->clip->document, world_id(world, binding->root));
    return world_find(world, track_is_relative(track) ? copy : track->target);
}

/* An object with an Animation that has something to play. */
typedef struct {
    Animation settings;
    Binding *bindings; /* for every clip that it may come to, the innermost first */
    uint32_t binding_count;
    const Track *cues; /* or NULL */
    const Binding *cuer;
    Animation *shown; /* with cues: the posed copy */

    /* At this moment: the clip that it plays, and how much of it, while another still fades. */
    Pooled clip, fading_clip;
    float share;
} Player;

/* An object that clips move, or one below such an object. */
typedef struct {
    uint32_t index, parent_index;
    const Transform *transform;
    const RootMotion *root_motion; /* or NULL */
} MovingNode;

/* A zeroed one is empty. */
typedef struct {
    Arena arena;
    Binding *stage;        /* or NULL */
    ARRAY(Player) players; /* outer ones first */
    ARRAY(Posed) posed;
    IdMap posed_by_key; /* 1 + an index */
    U32Array clamped;   /* indices of those whose numbers have ranges */

    ARRAY(MovingNode) movers; /* parents first */
    IdMap is_mover;
    EntityArray tops, drawn; /* the topmost movers, and those with a mesh */
    ARRAY(float) scratch;
} Mixer;

struct Scene;

void mixer_free(Mixer *mixer);

/* Lists what it has posed as changed, so that the systems put that back to rest. */
void mixer_release(const Mixer *mixer, const World *world, Changes *changes);

void mixer_bind(struct Scene *scene);

/* Writes the posed copies and the movers' world matrices for the playhead's time. */
void mixer_run(struct Scene *scene);

static inline uint64_t mixer_key(Entity entity, Component component)
{
    return (uint64_t)component << 32 | entity;
}

/* NULL unless a clip drives it. */
static inline Posed *mixer_find(const Mixer *mixer, Entity entity, Component component)
{
    uint32_t number =
        mixer->posed.count ? id_map_get(&mixer->posed_by_key, mixer_key(entity, component)) : 0;
    return number ? &mixer->posed.items[number - 1] : NULL;
}

/* An object's pose under its parent, with all that clips do to it. */
Pose mixer_local_pose(const struct Scene *scene, Entity entity);

/* Where a clip of that duration is, `elapsed` seconds after it was started. */
float animation_clip_time(const Animation *settings, float duration, double elapsed);
