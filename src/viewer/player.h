/* player.h: plays one of a stage's clips, by writing into its model. */
#pragma once

#include "viewer/stage.h"

typedef struct {
    const ModelTrack *track;
    float *numbers;    /* that the track drives */
    const float *rest; /* what they were */
} Binding;

/* A zeroed one plays nothing. */
typedef struct {
    const ModelClip *clip;
    ARRAY(Binding) bindings;
    Arena arena;
    float seconds;
} Player;

/* Puts back all that the last clip changed. `clip` may be NULL, which also frees the player. */
void player_choose(Player *player, Stage *stage, const ModelClip *clip);

/* The time goes round and round. The frame follows at the next stage_update. */
void player_seek(Player *player, Stage *stage, double seconds);
