/* obj_twins.h: some exporters give a face's back its own material, as a second face that is wound
 * the other way. If both were drawn from both sides, either might show. */
#pragma once

#include "assets/model.h"

/* Makes those materials single-sided whose faces mostly have such a twin in another material. */
void obj_part_twins(Model *model);
