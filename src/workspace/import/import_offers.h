/* import_offers.h: what the editor suggests after it has placed an imported model. */
#pragma once

#include "workspace/workspace.h"

/* If the selected model's size is absurd, offers to rescale it, frames it and returns true. */
bool import_offer_rescale(Workspace *workspace, Id instance);

/* Offers to rescale a new model, as above, and to let it replace `namesake`, an asset with the same
 * file name, if that is not 0. It is also framed if nothing else is there. */
void import_offer_help(Workspace *workspace, Id instance, Id model, Id namesake,
                       bool stage_was_empty);

/* For models that have come together. */
void import_offer_spread(Workspace *workspace, const IdArray *instances);
