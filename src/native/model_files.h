/* model_files.h: import and export on the real disk. */
#pragma once

#include "formats/export.h"
#include "formats/import.h"

/* For a loose file. `out` names its files by absolute path.
 *
 * The model may point into large files that are mapped into memory. Replace such a file by renaming
 * (as file_write does), never by writing into it. */
bool import_from_disk(const char *path, ImportedModel *out, Error *error);

/* Writes `path` and its side files: all of them, or none. What the format could not hold is added
 * to `warnings`. */
bool export_to_disk(const Model *model, const char *path, const ExportOptions *options,
                    Warnings *warnings, Error *error);

/* The second half of that: writes what export_model made, beside `main_path`. */
bool export_write_files(const FileList *files, const char *main_path, Error *error);
