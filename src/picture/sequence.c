#include "picture/sequence.h"

#include "frame/daylight.h"
#include "scene/animation/timeline.h"
#include "scene/systems.h"

#include <cglm/struct/affine.h>

enum { TURNTABLE_SECONDS = 6, MEASURED_FRAMES = 24 };

void sequence_measure(Sequence *sequence, Scene *scene)
{
    Playhead playhead = scene->playhead;
    Box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i <= (sequence->is_turntable ? 0 : MEASURED_FRAMES); i++) {
        Frame frame;
        sequence_seek(sequence, scene, (sequence->frame_count - 1) * i / MEASURED_FRAMES);
        scene_describe(scene, scene_stage_root(scene), &(Cutaway){0}, &frame);
        bounds = box_union(bounds, frame_bounds(&frame));
        frame_free(&frame);
    }
    scene->playhead = playhead;
    scene_update(scene);
    sequence->bounds = bounds;
}

Sequence sequence_plan(const Scene *scene, SequenceDesc desc)
{
    TimeRange range = timeline_range(scene);
    float end = timeline_content_end(scene);
    Sequence sequence = {.fps = desc.fps > 0 ? desc.fps : timeline_settings(scene)->fps,
                         .is_turntable = desc.turntable_frames || end == 0};
    if (scene->playhead.mode == PLAY_SOLO && scene->playhead.solo_document != scene_stage(scene)) {
        range = (TimeRange){0, end};
        sequence.loop_seconds = end;
    }
    sequence.start_seconds = desc.has_start ? desc.start_seconds : range.start;

    double seconds = sequence.is_turntable ? timeline_seconds_or(scene, TURNTABLE_SECONDS)
                                           : range.end - sequence.start_seconds;
    double count = round((desc.seconds > 0 ? desc.seconds : seconds) * sequence.fps);
    sequence.frame_count = desc.turntable_frames ? desc.turntable_frames
                                                 : (uint32_t)CLAMP(count, 1, SEQUENCE_MAX_FRAMES);
    return sequence;
}

void sequence_seek(const Sequence *sequence, Scene *scene, uint32_t index)
{
    double seconds = sequence->start_seconds + index / sequence->fps;
    if (sequence->loop_seconds > 0 && seconds > sequence->loop_seconds)
        seconds = fmod(seconds, sequence->loop_seconds);
    scene->playhead.is_playing = false;
    if (!sequence->is_turntable)
        playhead_seek(scene, seconds);
    scene_update(scene);
}

/* The camera and the sky go round the scene's middle together, so the scene seems to turn under a
 * light that stays. */
void sequence_turn(const Sequence *sequence, uint32_t index, Frame *frame)
{
    if (!sequence->is_turntable)
        return;
    Vec3 middle = box_is_empty(sequence->bounds) ? VEC3(0, 0, 0) : box_center(sequence->bounds);
    float degrees = -360.0F * (float)index / (float)sequence->frame_count;
    Mat4 turn = glms_rotate_at(MAT4_IDENTITY, middle, glm_rad(degrees), vec3_axis(1));
    frame->camera.world_from_view = glms_mat4_mul(turn, frame->camera.world_from_view);
    frame->environment.rotation_degrees += degrees;
    daylight_place_sun(frame);
}
