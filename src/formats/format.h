/* format.h: what a file format provides. Every reader makes a Model, and every writer takes one.
 * docs/add-a-format.md has a whole example. */
#pragma once

#include "formats/export_job.h"
#include "formats/side_files/side_files.h"

typedef struct {
    const char *path;
    const ImportHost *host;
    ImportedModel *out;
    void *state; /* the format's own; it starts zeroed */
} Reading;

typedef struct {
    /* Reads the main file, once. It takes over `content`, even if it fails. */
    bool (*parse)(Reading *reading, FileContent content, Error *error);

    /* The rest is optional. This one reads the side files and completes the model. A host that had
     * to fetch a file calls it again, with `out` as `parse` left it. */
    bool (*resolve)(Reading *reading, SideFiles *side, Error *error);

    size_t state_size;
    void (*free_state)(void *state);

    bool (*write)(ExportJob *job, Error *error);
} Format;

/* By the extension, in any letter case. Pictures have one too. NULL if there is none. */
const Format *format_find(const char *path);

/* The same among the formats of models, with those that are only written. */
const Format *format_find_writer(const char *path);
