/* outside.h: bringing in what another tab, Git or a script has done to a document's file.
 *
 * The file as it was last known is the base of a three-way merge between the world and the file as
 * it is now. Afterwards the new file is the base, and the world differs from it only by the user's
 * unsaved edits. */
#pragma once

#include "document/open_scene.h"

/* Merges `version` into the world, and makes it the `known` one. Fails, changing nothing, if
 * another document has one of its ids. Only a phase may call it. */
bool outside_merge(OpenScene *open, DocumentKind kind, KnownFile *known, DocumentVersion version,
                   Error *error);

/* After a run of merges: clears the unsaved mark if the files now say all that the world does. */
void outside_finish(OpenScene *open);
