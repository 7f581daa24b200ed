/* export.h: a Model to the files of a format, in memory. */
#pragma once

#include "assets/model.h"
#include "base/warnings.h"
#include "formats/codecs.h"
#include "formats/export_options.h"
#include "formats/file_list.h"

/* What takes the room, in bytes, as far as the format tells. */
typedef struct {
    size_t geometry, animation, textures, viewer, light;
    uint64_t triangles; /* counted once for each object that shows them */
} ExportSizes;

typedef struct {
    FileList files;    /* the main one first; all belong in one folder */
    Warnings warnings; /* what the format could not hold */
    ExportSizes sizes;
} ExportedFiles;

/* Every joint must have a node, as it has in what model_extract gives.
 * The extension of `file_name` picks the format, and any folders in it are ignored.
 * On failure `*out` is left as it was. */
bool export_model(const Model *model, const char *file_name, const Codecs *codecs,
                  ExportedFiles *out, Error *error);

/* The same, made smaller. The options are as export_options_read gives them. */
bool export_model_with(const Model *model, const char *file_name, const ExportOptions *options,
                       const Codecs *codecs, ExportedFiles *out, Error *error);

/* {"files":[...],"bytes":...} with the sizes, and the bytes that are none of those as "other". */
void exported_files_describe(const ExportedFiles *exported, JsonWriter *json);

void exported_files_free(ExportedFiles *exported);
