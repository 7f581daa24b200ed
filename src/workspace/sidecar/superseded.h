/* superseded.h: models that turned out to be new versions of another.
 *
 * Instances of such a model may be anywhere: in closed scenes, in drafts, on the undo stack. So its
 * ids are not rewritten. The sidecar of the model that took its place lists them under
 * "superseded", and while something refers to them that model is installed under those ids too. */
#pragma once

#include "workspace/catalog.h"

/* Notes the ids in a sidecar's list as provided by `model`. */
void superseded_take_in(Catalog *catalog, Asset *model, const Json *list);

/* Installs those that are wanted, after the model itself. `list` is the same list. */
void superseded_install(Scene *scene, Asset *model, const Json *list, const char *name,
                        Warnings *warnings);
