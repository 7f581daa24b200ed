/* moment.h: the options --clip, --at and --variant, which `info` and `render` share. */
#pragma once

#include "scene/scene.h"

/* As they were typed, or NULL. */
typedef struct {
    const char *clip, *at, *variant;
} Moment;

#define MOMENT_OPTIONS(offset)                                                                     \
    {"--variant", "NAME", (offset) + offsetof(Moment, variant),                                    \
     "show this colourway; `info` lists them"},                                                    \
        {"--clip", "NAME|INDEX", (offset) + offsetof(Moment, clip),                                \
         "play this clip alone; `info` lists them, from index 0"},                                 \
    {                                                                                              \
        "--at", "SECONDS", (offset) + offsetof(Moment, at), "the moment to show"                   \
    }

/* For wrong usage, before any file is read. */
bool moment_check(Moment moment, Error *error);

/* Poses the scene. A model has no timeline, so where it `must_play`, or has a time, its first clip
 * plays. */
bool moment_show(Moment moment, Scene *scene, const char *file, bool must_play, Error *error);
