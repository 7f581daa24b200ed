/* protection.h: keeps hidden and locked objects safe from edits.
 *
 * An edit of the selection spares them, and says so. One that names its target does as it is told,
 * unless it has "spare":true, as the panels' edits do. */
#pragma once

#include "edit/command/command.h"

/* Neither hidden nor locked, by itself or through an ancestor. */
bool is_editable(const Scene *scene, Entity entity);

/* Whether the call must leave `entity` alone. If so, the user will hear of it. */
bool protection_spares(Call *call, Entity entity);

/* Drops the targets that the call must leave alone. */
void protection_filter(Call *call, EntityArray *targets);

/* The same, and also those with such an object below them. */
void protection_filter_subtrees(Call *call, EntityArray *targets);

/* Replaces each target that has such an object below it by the largest parts that have none. An
 * instance is not taken apart. The targets must be topmost, and the new list is in the arena. */
void protection_split_subtrees(Call *call, EntityArray *targets);

/* What has been spared, such as `"Floor" is locked`. It lives in the call's arena. */
const char *protection_describe(Call *call);

/* Fails with that reason if sparing has left no targets. */
bool protection_check_any_left(Call *call, const EntityArray *targets);
