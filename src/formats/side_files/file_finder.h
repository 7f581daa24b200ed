/* file_finder.h: finds the file that a model refers to, as a person would.
 *
 * Models travel without their authors' folders, so references come with backslashes, another letter
 * case, or an absolute path on a disk far away. An absolute path is never followed: only its last
 * parts are tried, near the model. Each folder is listed at most once. */
#pragma once

#include "base/arena.h"
#include "base/id_map.h"
#include "formats/file_source.h"
#include "formats/side_files/file_hints.h"

typedef struct FoundFile FoundFile;

typedef struct {
    const FileSource *source;
    const char *model_path;
    FoundFile *model_folder, *root_folder;
    FileHints hints;
    Arena arena;
    ARRAY(FoundFile *) entries;
    IdMap by_exact_name, by_folded_name; /* within a folder; values are 1 + an index in `entries` */
    IdMap anywhere_by_name;
    bool has_searched_root;
} FileFinder;

/* Each scope includes those before it. */
typedef enum {
    FIND_INSIDE,   /* by the reference or its last parts, within the model's folder */
    FIND_NEARBY,   /* through "..", and in folders such as "textures" in or beside the model's */
    FIND_ANYWHERE, /* by name under the source's root, if it has one */
} FindScope;

/* Borrows `source` and `model_path`. `hints` may be empty. */
void file_finder_init(FileFinder *finder, const FileSource *source, const char *model_path,
                      Bytes hints);
void file_finder_free(FileFinder *finder);

/* `reference` has '/' between folders. `referrer` is the file in which it stands, or NULL for the
 * model. Returns NULL if nothing fits; an entry lasts as long as the finder. */
const FoundFile *file_finder_find(FileFinder *finder, const FoundFile *referrer, Bytes reference,
                                  FindScope scope);
const char *found_file_path(const FoundFile *entry);

/* What a reference is called among the model's links: see FileLink. */
const char *file_finder_link_name(FileFinder *finder, const FoundFile *referrer, Bytes reference);

/* The name of the link by which the entry was last found, and whether the hints gave that link. */
const char *found_file_link_name(const FoundFile *entry);
bool found_file_is_hinted(const FoundFile *entry);

/* Whether `reference` is absolute, has a scheme such as "https:", or climbs out through "..". */
bool reference_leaves_folder(Bytes reference);
