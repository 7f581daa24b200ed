/* file_types.h: what can be imported and exported, judged by a file's extension in any letter case.
 */
#pragma once

#include "base/error.h"
#include "formats/format_rows.h"

typedef struct {
    const char *extension;
    const char *export_label; /* NULL if it is only read */
    bool holds_all; /* clips and hidden objects too; without it, an export is of what is shown */
    bool has_no_unit, has_no_up; /* that its files name, or that its users agree on */
    bool is_only_written;
} ModelFileType;

/* The rows of format_rows.h, and then a zeroed one. */
extern const ModelFileType model_file_types[];

bool import_is_model(const char *path);
bool import_has_no_unit(const char *path);
bool import_has_no_up(const char *path);

/* Refuses a name whose format is not written, and lists those that are. */
bool export_check_name(const char *path, Error *error);

bool export_holds_all(const char *path);
bool export_is_page(const char *path);

/* png, jpg, jpeg, webp, gif, bmp, tga, hdr and ktx2. */
bool import_is_image(const char *path);

/* "TIFF" and the like, for a picture in a format that models use but Firefly does not read. NULL
 * for any other file. */
const char *import_unread_image_format(const char *path);

/* What to do instead, for a model in a format that Firefly does not read. NULL for any other file.
 */
const char *import_advice(const char *path);
