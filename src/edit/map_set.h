/* map_set.h: a material from a downloaded set of pictures, by their names. */
#pragma once

#include "edit/command/command.h"

/* Makes it from the call's "images", inside an open transaction, and warns of those that it leaves
 * out. Returns 0 on failure. */
Id map_set_create_material(Call *call);
