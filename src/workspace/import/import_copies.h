/* import_copies.h: the part of importing that brings files into the workspace, byte for byte. */
#pragma once

#include "workspace/catalog.h"
#include "workspace/import/import_arrivals.h"

/* A phase: has the assets loaded that an arrival replaces, or may be the same as. */
void import_want_namesakes(Task *task);

/* Notes the copies and their sidecars for commit_apply. A file that the workspace has already,
 * under the same name, is not copied again. Afterwards the parsed models name their files as the
 * workspace does. */
void import_copy_arrivals(Task *task);

/* Notes the write of a sidecar for `draft`, which need not be in the catalog, and whose `parts` are
 * to be found. With `old`, it is that asset's next version: it takes over its id and sidecar.
 * For `absorbed`, see sidecar_write; the draft lies in its place. The caller frees the parts. */
ModelParts import_commit_sidecar(Task *task, Asset draft, const Asset *old, const Asset *absorbed,
                                 Warnings *warnings);
