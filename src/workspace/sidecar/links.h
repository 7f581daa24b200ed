/* links.h: which file of the workspace each of a model's references stands for.
 *
 * A model is kept byte for byte, so the names in it go stale when a texture is renamed or moved.
 * Its sidecar therefore records the links, and every load hands them to the importer. They also
 * tell which files a model needs without loading it. */
#pragma once

#include "workspace/catalog.h"

/* The file as of the last scan, or NULL if it is missing. */
const char *link_file(const Catalog *catalog, const Link *link);

/* Whether the file is missing, or is a picture in a format that is not read. */
bool link_is_lacking(const Catalog *catalog, const Link *link);

/* Takes a sidecar's list, whose paths are relative to `folder`. NULL leaves the links unknown. */
void links_read(Asset *model, const Json *list, Bytes folder);
void links_write(const Links *links, Bytes folder, JsonWriter *writer);

/* Takes what an import of the model found. A link whose file has gone remembers that file. */
void links_update(const Catalog *catalog, Asset *model, const ImportedModel *imported);

/* The hints for importing a model of the workspace, as in file_hints.h. They live in `arena`.
 * What to avoid is as long as the list of models, so it is left out where no guess seems needed. */
Bytes links_hints(const Catalog *catalog, const Asset *model, Arena *arena);

/* Whether such hints were enough for this import. If not, set `has_new_links` and import again. */
bool links_were_foreseen(const Catalog *catalog, const Asset *model, const ImportedModel *imported);

/* Where a file is going; the same name if it stays. */
typedef const char *NewName(void *context, const char *name);

/* Appends the model's links as they are once files have moved, the model perhaps among them.
 * Returns whether its sidecar would then have to change. */
bool links_follow_moves(const Catalog *catalog, const Asset *model, NewName *new_name,
                        void *context, Links *moved);

/* Changes when one of a model's files does, or one that it lacked appears. */
uint64_t links_fingerprint(const Catalog *catalog, const Asset *asset);
