/* import_offers.h: what the editor suggests after it has placed an imported model. */
#pragma once

#include "workspace/workspace.h"

/* Where models that were dropped together come to rest. */
typedef struct {
    Vec3 point, normal;
    Box bounds; /* of all of them; empty if they were dropped on no surface */
} Landing;

/* Of their origin, at that scale. */
Vec3 landing_position(const Landing *landing, float scale);

/* If the selected model's size is absurd, offers to rescale it, frames it and returns true.
 * `landing` may be NULL. */
bool import_offer_rescale(Workspace *workspace, Id instance, const Landing *landing);

/* Offers to rescale a new model, as above, and to let it replace `namesake`, an asset with the same
 * file name, if that is not 0. It is also framed if nothing else is there. */
void import_offer_help(Workspace *workspace, Id instance, Id model, Id namesake,
                       bool stage_was_empty, const Landing *landing);

/* For models that have come together. */
void import_offer_spread(Workspace *workspace, const IdArray *instances, const Landing *landing);
