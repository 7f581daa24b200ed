/* sidecar.h: the small file beside an imported model or image that holds its ids. */
#pragma once

#include "assets/import_settings.h"
#include "workspace/catalog.h"

typedef struct {
    Id id;
    uint64_t size;        /* of the imported file, to know it again if it is renamed alone */
    const Json *provides; /* a list of objects, each with a valid "id" */
} Sidecar;

bool sidecar_read(Bytes text, Arena *arena, Sidecar *sidecar, Error *error);
Id sidecar_provided_id(const Sidecar *sidecar, size_t index);

/* The outer object of the sidecar that the asset has, or NULL. */
const Json *sidecar_parse(const Asset *asset, Arena *arena);

/* The parts of `imported` as the next version of `asset`, which may be the same as before. */
ModelParts sidecar_follow_parts(const Asset *asset, const ImportedModel *imported,
                                Warnings *warnings);

/* From the asset's `imported`, `parts` and `links`. Unknown keys of the sidecar that it had are
 * kept. Unless `absorbed` is NULL, that model's ids are listed as superseded. */
void sidecar_write(const Asset *asset, const Asset *absorbed, Buffer *out);

/* The asset's sidecar as it is, but with these links, for a model that lies in `folder`. */
void sidecar_write_links(const Asset *asset, const Links *links, Bytes folder, Buffer *out);

/* Every rewriting of a sidecar keeps them, so they outlast a re-import. */
ImportSettings sidecar_import_settings(const Asset *asset);
void sidecar_write_import_settings(const Asset *asset, const ImportSettings *settings, Buffer *out);

/* Takes in a sidecar that is new or has changed since, and has a loaded model loaded again. */
void sidecar_take_in(Catalog *catalog, Asset *asset);

/* Notes the sidecar that was just written for the asset as it is. */
void sidecar_note_written(Asset *asset, const char *name, const char *stamp, Bytes text);
