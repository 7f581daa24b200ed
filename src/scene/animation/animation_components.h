/* animation_components.h: what documents say about animation. */
#pragma once

#include "base/field.h"

enum { MAX_SECONDS = 16000, MAX_FPS = 240 };

/* On the root of a model or prefab that has clips, and so of its instances: which one plays. */
typedef struct {
    Pooled clip; /* by name. With none, it stands still */
    float speed;
    float start_seconds;
    float fade_seconds; /* from one clip to the next, where keys change `clip` */
    bool loops;
    Id source;           /* once it is unpacked, the model or prefab whose clips it plays */
    Pooled lenders;      /* ids of other models, whose clips it plays by its joints' names */
    Pooled lender_names; /* JSON: what each one's clips are called, by id; a file may be renamed */
} Animation;

/* How a value goes from its key to the next. */
typedef enum {
    EASING_UNCHANGED = -1, /* for an edit: a key keeps its easing, and a new one is linear */
    EASING_LINEAR,
    EASING_STEP,
    EASING_IN,
    EASING_OUT,
    EASING_IN_OUT,
    EASING_SMOOTH, /* through the keys on both sides, without stopping */
} Easing;

extern const char *const easing_options[];

/* A value that one field has at one time. Each key is an entity, and so one line of its file, which
 * is saved, undone and merged like any other. A clip is all of a document's keys with its name. */
typedef struct {
    Pooled clip;
    Id target; /* an object of the same document, a material, or the settings */
    Pooled field;
    float seconds;
    Pooled value; /* JSON */
    Easing easing;
} Key;

/* Among the scene's settings. */
typedef struct {
    Pooled clip;                      /* the one that is shown, and that gets new keys */
    float start_seconds, end_seconds; /* an end of 0 is wherever the animation ends */
    int32_t fps;
    bool loops;
} Timeline;

/* Rows of their tables. */
enum {
    ANIMATION_CLIP = 1,
    ANIMATION_SOURCE = 1 << 5,
    ANIMATION_LENDERS = 3 << 6,
    TIMELINE_CLIP = 1
};

extern const FieldTable animation_fields, key_fields, timeline_fields;
