/* side_files.h: the files that one model refers to. Each is found and read once, and the model's
 * lists of images, files and links are kept on the way. */
#pragma once

#include "formats/import_host.h"
#include "formats/imported_model.h"
#include "formats/side_files/file_finder.h"

typedef ARRAY(const char *) NameArray;

typedef struct {
    ImportedModel *out;
    const Codecs *codecs;
    FileFinder finder;
    NameArray files, missing;
    ARRAY(FileLink) links;
    ARRAY(ModelImage) images;
    IdMap content_by_path, image_by_path, image_by_reference, file_by_path, is_linked;
    IdMap derived_images; /* see derived_maps.h */
    uint64_t bytes_read;
} SideFiles;

void side_files_begin(SideFiles *side, const ImportHost *host, const char *model_path,
                      ImportedModel *out);

/* Writes the lists into the imported model, and frees the rest. */
void side_files_end(SideFiles *side);

/* A reference as a file spells it, with its slashes put right. It lasts until side_files_end. */
Bytes side_files_tidy_reference(SideFiles *side, Bytes reference);

/* The bytes last as long as the imported model. An error names the file. */
bool side_files_read(SideFiles *side, const FoundFile *file, Bytes *bytes, Error *error);

/* The same for raw data, which may hold anything, and must not be reached through a link that leads
 * out of the model's folder, unless the hints put it there. */
bool side_files_read_buffer(SideFiles *side, const FoundFile *file, Bytes *bytes, Error *error);

/* Lists a file that was read and is of use, or a tidy reference that led nowhere. */
void side_files_note_used(SideFiles *side, const FoundFile *file);
void side_files_note_missing(SideFiles *side, const FoundFile *referrer, Bytes reference);

/* These return the value for a TextureMap's `image`. Where that is 0, a warning says why.
 * `referrer` is the file that names the image, or NULL for the model itself. */
Id side_files_load_image(SideFiles *side, const FoundFile *referrer, Bytes reference);

/* For an image inside the model's own file. `bytes` must last as long as the imported model. */
Id side_files_add_image(SideFiles *side, const char *name, Bytes bytes);

/* Refuses the things that are commonly found in place of the file that was meant. */
bool check_file_is_real(Bytes content, Error *error);
