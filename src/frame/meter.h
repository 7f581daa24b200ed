/* meter.h: a light meter, held against the objects of a frame. It sees no shadows and no bounces.
 */
#pragma once

#include "frame/frame.h"

/* The illuminance that a light gives a surface at `point` that faces it, as a luminance. */
float meter_light(const PlacedLight *placed, Vec3 point);

/* The exposure, in stops, at which white looks white on most of what the frame has. */
float meter_exposure(const Frame *frame);

/* glTF fixes no exposure, so a model's own lamps are often a thousand times the studio. This is the
 * metered exposure where they would wash it out, and otherwise 0. */
float meter_loose_exposure(const Frame *frame);
