/* part_matching.h: which parts of a model's new version are which of the old one's. */
#pragma once

#include "base/warnings.h"
#include "scene/model/model_parts.h"

/* Gives each of `parts` the key that it had in `old`, or else one that no part has had, and appends
 * what is left of `old` as retired. With an empty `old`, all get their default keys.
 *
 * Namesakes that nothing tells apart are paired in their order, and added to `doubts` by name. */
void parts_match(const ModelParts *old, ModelParts *parts, Warnings *doubts);
