/* cutaway.h: a stage with a section through it, for a plan. */
#pragma once

#include "viewer/presentation.h"

/* A zeroed one cuts nothing. */
typedef struct {
    Arena arena;
    uint32_t geometry_count; /* that it has added to the library */
} StageCut;

/* Replaces the last section. Each piece is cut where it stands now, and the frame follows at the
 * next stage_update. */
void stage_cut(Stage *stage, StageCut *cut, ViewSection section);
