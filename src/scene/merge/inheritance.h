/* inheritance.h: readies records for merging where one side has made or unpacked an instance.
 *
 * A plain object's record has every value, and a member's only its overrides. To tell what each
 * side has really changed, what the member leaves to its prefab must be looked up. */
#pragma once

#include "scene/record_index.h"

/* Appends to `list` a bare record for each member of its instances that has no line there, but has
 * one in `others`. It would otherwise count as deleted. `world` has the prefabs. */
void inheritance_list_members(const World *world, const RecordList *others, RecordList *list);

/* For an object that inherits on one side, whose records are in `side`, and is `plain` on the
 * other. Turns the inherited values that decide the merge into overrides. */
void inheritance_spell_out(const World *world, const RecordIndex *side, Record *base,
                           Record *inheriting, const Record *plain);
