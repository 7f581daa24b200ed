/* borrowed_clips.h: one model's clips, played by another whose joints have the same names:
 * retargeting, of the simplest kind.
 *
 * A borrowed clip is a copy whose tracks aim at the borrower's own objects, so the mixer and the
 * exporters take it for one of that model's. */
#pragma once

#include "scene/scene.h"

/* The system. It follows the hierarchy and the keyed clips. */
void borrowed_clips_update(Scene *scene, const Changes *changes);

/* How many of the objects that `lender`'s clips move have a namesake under `root`. */
size_t borrowed_clips_count_matches(const Scene *scene, Entity root, Id lender);
