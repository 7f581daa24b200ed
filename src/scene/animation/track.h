/* track.h: how one field of one object or material changes in a clip. */
#pragma once

#include "assets/animation/curve.h"
#include "base/json/json_writer.h"
#include "scene/field_path.h"

typedef enum {
    TRACK_NUMBERS,
    TRACK_ANGLES, /* a rotation as Euler angles, which unlike a quaternion can go round and round */
    TRACK_WEIGHTS, /* one of a mesh's morph weights, or all of them */
    TRACK_CUES,    /* which clip an instance plays */
} TrackKind;

typedef struct {
    Curve curve; /* for cues, only its times */
    TrackKind kind;
    Id target; /* as its id is in the clip's own document */
    const char *field;

    /* Where the field lies. */
    Component component;
    FieldMask rows;
    uint32_t offset;
    const char *morph_target; /* NULL for all of them */

    /* For a track that is made of keys: their ids, by time, and the clip that each cue names. */
    const Id *keys;
    const Pooled *cues;
    uint32_t key_count;
} Track;

/* Starts a track with no keys, and borrows `field`. A path to one number of a vector gives a track
 * for the whole vector, under the same name. Refuses a field that cannot be animated. */
bool track_init(Track *track, Id target, const char *field, Error *error);

/* Whether its target is an object, and so has another id in each instance. */
static inline bool track_is_relative(const Track *track)
{
    return track->component < INHERITED_COMPONENT_COUNT;
}

/* A key with its entity's id. */
typedef struct {
    Id id;
    Key key;
} NamedKey;

/* Makes the curve from keys in the order of time. A key is passed over if its value does not suit
 * the field, or an earlier one has its time. False if none is left. */
bool track_set_keys(Track *track, const NamedKey *keys, size_t count, Pool *pool, Arena *arena);

/* Reads a key's value as the track's numbers. */
bool track_read_value(const Track *track, const Pool *pool, Pooled value, float numbers[4]);
