/* sequence.h: the frames of a video: the scene as it plays, or a turntable if nothing moves. */
#pragma once

#include "scene/scene.h"

enum { SEQUENCE_MAX_FRAMES = 1000000 };

/* Zero leaves each choice to the scene. */
typedef struct {
    double fps, seconds;
    bool has_start;
    double start_seconds;
    uint32_t turntable_frames; /* asks for a turntable of the moment that is shown */
} SequenceDesc;

typedef struct {
    double fps, start_seconds;
    double loop_seconds; /* after which a clip that plays alone starts again; 0 for never */
    uint32_t frame_count;
    bool is_turntable;
    Box bounds; /* around everything, all through */
} Sequence;

/* All but its bounds. */
Sequence sequence_plan(const Scene *scene, SequenceDesc desc);

/* Finds those by playing through the scene, and leaves the playhead as it was. */
void sequence_measure(Sequence *sequence, Scene *scene);

/* Moves the playhead to that frame, and updates the scene. */
void sequence_seek(const Sequence *sequence, Scene *scene, uint32_t index);

/* For a turntable, turns a frame that has its camera and sky. Otherwise it does nothing. */
void sequence_turn(const Sequence *sequence, uint32_t index, Frame *frame);
