/* export.h: a Model to the files of a format, in memory. */
#pragma once

#include "assets/model.h"
#include "base/warnings.h"
#include "formats/codecs.h"
#include "formats/file_list.h"

typedef struct {
    FileList files;    /* the main one first; all belong in one folder, and start with its stem */
    Warnings warnings; /* what the format could not hold */
} ExportedFiles;

/* The extension of `file_name` picks the format, and any folders in it are ignored.
 * On failure `*out` is left as it was. */
bool export_model(const Model *model, const char *file_name, const Codecs *codecs,
                  ExportedFiles *out, Error *error);

void exported_files_free(ExportedFiles *exported);
