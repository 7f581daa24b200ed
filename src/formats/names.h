/* names.h: names from files made fit for a model, and names from a model made fit for files. */
#pragma once

#include "base/arena.h"
#include "base/id_map.h"

/* `text` as UTF-8 on one line, trimmed, and cut at the limit on names. */
const char *name_copy(Arena *arena, Bytes text);

/* Hands out names that no file system takes for each other. A zeroed one is ready to use. */
typedef struct {
    Arena arena;
    IdMap uses_by_name;
} UniqueNames;

/* `name`, or "name_2" and so on if it is taken. The result lasts as long as `names`. */
const char *unique_name(UniqueNames *names, const char *name);
void unique_names_free(UniqueNames *names);

/* Part of a file name, short and safe on every system and in an MTL file. */
const char *name_for_file(Arena *arena, Bytes text);
