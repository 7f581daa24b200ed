/* import.h: a model or picture file, and the files it refers to, to a Model.
 *
 * A picture becomes a model with one image and no nodes. Every error and warning starts with the
 * name of the file that it is about. */
#pragma once

#include "formats/file_types.h"
#include "formats/import_host.h"
#include "formats/imported_model.h"

/* On failure `*out` is left as it was. */
bool import_model(const char *path, const ImportHost *host, ImportedModel *out, Error *error);

/* The same in steps, for a host that has to wait for files and decoders. Such a host refuses what
 * it does not have yet, fetches it, and resolves again; the main file is parsed only once. */
typedef struct Import Import;

/* Reads and parses the main file. NULL on failure. `host` must outlive the import. */
Import *import_begin(const char *path, const ImportHost *host, Error *error);

/* Reads the side files and completes the model, forgetting any earlier attempt. */
bool import_resolve(Import *import, Error *error);

/* Frees `import`. After a resolve that succeeded, `out` receives the model; otherwise pass NULL. */
void import_end(Import *import, ImportedModel *out);
