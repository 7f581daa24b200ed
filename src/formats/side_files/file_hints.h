/* file_hints.h: what a workspace already knows of a model's side files, as it tells an importer.
 *
 *     {"links":{"oak.png":"textures/Old oak.png"},"avoid":["models/chair"]}
 *
 * `links` gives the file that a reference stands for, wherever that has been moved. `avoid` lists
 * other models' files and folders, in which nothing is to be found by guessing. Without it, a host
 * need offer only the model's folder and the links. Paths are relative to the root of the file
 * source. */
#pragma once

#include "base/id_map.h"
#include "base/json/json.h"

typedef struct {
    const Json *links;
    IdMap link_by_name; /* 1 + an index into `links` */
    IdMap is_avoided;
} FileHints;

/* Text that is empty or not understood gives no hints. */
FileHints file_hints_read(Bytes text, Arena *arena);
void file_hints_free(FileHints *hints);

/* NULL if there is no link of that name. */
const char *file_hints_find(const FileHints *hints, const char *name);

/* The name of the first link that has this extension, or NULL. */
const char *file_hints_name_with_extension(const FileHints *hints, const char *extension);

bool file_hints_avoid(const FileHints *hints, const char *path);
