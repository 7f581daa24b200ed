/* import_offers.h: what the editor suggests after it has placed an imported model. */
#pragma once

#include "app/task.h"
#include "math/box.h"

/* Whether a model with these bounds was probably not made in metres. */
bool import_size_is_absurd(Box bounds);

/* Offers to rescale a model of absurd size, and to let it replace `namesake`, an asset with the
 * same file name, if that is not 0. Frames it if nothing else is there, or it would not be seen. */
void import_offer_help(App *app, Id instance, Id model, Id namesake, bool stage_was_empty);
