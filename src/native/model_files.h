/* model_files.h: import and export on the real disk. */
#pragma once

#include "formats/file_list.h"
#include "formats/import.h"

/* `out` names its files by absolute path. With a `workspace`, which may be NULL, nothing outside
 * that folder is read, and a texture or MTL that is not near the model is looked for in all of it.
 *
 * The model may point into large files that are mapped into memory. Replace such a file by renaming
 * (as file_write does), never by writing into it. */
bool import_from_disk(const char *path, const char *workspace, ImportedModel *out, Error *error);

/* The same with an ImportHost's `hints`, whose paths are relative to `workspace`. */
bool import_from_disk_hinted(const char *path, const char *workspace, Bytes hints,
                             ImportedModel *out, Error *error);

/* Writes `path` and its side files: all of them, or none. What the format could not hold is added
 * to `warnings`. */
bool export_to_disk(const Model *model, const char *path, Warnings *warnings, Error *error);

/* The second half of that: writes what export_model made, beside `main_path`. */
bool export_write_files(const FileList *files, const char *main_path, Error *error);
