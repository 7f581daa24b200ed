/* stamp.h: numbers that change when a part of a frame does, for whatever keeps results. Neither
 * the order of the slots nor the selection counts. */
#pragma once

#include "frame/frame.h"

/* Of the sky's light, before its strength and rotation. */
uint64_t stamp_of_sky(const Frame *frame);

/* Of the sky and the lamps. */
uint64_t stamp_of_lighting(const Frame *frame);

/* The next two visit every slot. This is of what stands where, and which material it wears. */
uint64_t stamp_of_placements(const Frame *frame);

/* Of that, and of those materials' values and images. */
uint64_t stamp_of_objects(const Frame *frame);

/* Of all that a Bake depends on. One with another stamp is stale. */
static inline uint64_t bake_stamp(const Frame *frame)
{
    return id_derive(stamp_of_objects(frame), stamp_of_lighting(frame));
}
