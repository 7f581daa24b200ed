/* source_matching.h: which model or image file is which asset, however files have moved. */
#pragma once

#include "workspace/catalog.h"

/* Gives every importable file in the listing to one asset. A new file gets a new id, which is
 * written to a sidecar when it is first used.
 *
 * Before, `was_seen` marks the models and images whose sidecar the scan found. After, it marks
 * those that have a file. */
void match_sources(Catalog *catalog, IdGenerator *ids, Arena *scratch);
