/* daylight.h: a clear sky and its sun, by the time of day.
 *
 * Before the environment's rotation, east is +X and south is +Z. A white surface that faces up at a
 * summer's noon comes out about white. */
#pragma once

#include "frame/frame.h"

/* Unit, towards the sun, in the sky's own axes. It points down at night. */
Vec3 daylight_sun_direction(const Environment *environment);

/* The sky without the sun's disc, laid out as studio.h says. The caller frees its data. */
Pixels daylight_panorama(const Environment *environment);

/* The sun is the last of a frame's lights. Call this after changing the environment, to put it
 * there, move it or take it away. */
void daylight_place_sun(Frame *frame);
