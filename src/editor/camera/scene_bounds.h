/* scene_bounds.h: a box around all that a frame draws, kept at the cost of what changes. */
#pragma once

#include "frame/frame.h"

/* The box may be too large, and never is too small. */
typedef struct {
    Box box;
    uint64_t revision; /* the frame's, when it was last followed */
    uint64_t growth;   /* changes since it was last measured afresh */
} SceneBounds;

/* Exact. It visits every renderable. */
SceneBounds scene_bounds_measure(const Frame *frame);

/* The box grows with each change. It is measured afresh once there have been as many changes as
 * there are renderables, so it shrinks in the end, at a constant cost for each change. */
void scene_bounds_follow(SceneBounds *extent, const Frame *frame);
