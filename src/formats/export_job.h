/* export_job.h: what the writers of each format share. */
#pragma once

#include "formats/encoders.h"
#include "formats/export.h"
#include "formats/names.h"

typedef struct {
    const Model *model;
    const Codecs *codecs;
    const char *file_name;
    ExportedFiles out; /* the main file is there from the start, and empty */
    Arena arena;
    UniqueNames side_names;
    bool has_kept_extras; /* and the copyright; if a writer leaves it false, the user is told */
    ExportOptions options;
    const Model *whole_model; /* as it was before the options made it smaller */
    uint32_t instance_count;  /* the model's last so many nodes are instances of their parents */
} ExportJob;

/* `done` of `count` pieces, of the stretch of all the work that lies between two fractions. */
void export_report_progress(const ExportJob *job, float from, float to, size_t done, size_t count);

/* Puts the main file's name before the message. */
void export_warn(ExportJob *job, const char *format, ...) PRINTF_LIKE(2);

/* Takes over `content`, which is left empty. */
void export_set_main_file(ExportJob *job, Buffer *content);

/* Adds a side file for the image called `name`, and returns the file's name. */
const char *export_add_image_file(ExportJob *job, const char *name, EncodedImage image);

/* Whether a map has an image with content. */
bool export_has_image(const ExportJob *job, const TextureMap *map);

/* Upright bytes, which the caller frees. */
bool export_decode_image(ExportJob *job, const ModelImage *image, Pixels *pixels, Error *error);

/* For an image that the format cannot hold as it is. If that fails, it warns. */
bool export_convert_to_png(ExportJob *job, const ModelImage *image, Buffer *png);

/* For a format that has only these two. Gives the extension, or NULL after a warning. */
const char *export_png_or_jpeg(ExportJob *job, const ModelImage *image, Buffer *file);
