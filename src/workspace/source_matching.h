/* source_matching.h: which model or image file is which asset, however files have moved. */
#pragma once

#include "workspace/catalog.h"

/* Gives every importable file in the listing to one asset. A new file gets a new id, which is
 * written to a sidecar when it is first used.
 *
 * Before, `was_seen` marks the models and images whose sidecar the scan found. After, it marks
 * those that have a file. It leaves alone the assets and the
 * listing's entries before those given. Returns whether any sidecar lacked the file beside it. */
bool match_sources(Catalog *catalog, size_t first_asset, size_t first_entry, IdGenerator *ids,
                   Arena *scratch);
