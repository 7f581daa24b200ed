/* disk_source.h: the real disk as an importer's FileSource. Its paths are absolute. */
#pragma once

#include "formats/file_source.h"

/* `root`, which is borrowed, is NULL or a folder with links resolved and no '/' at its end. Nothing
 * outside it can be read, not through a link either. */
FileSource disk_source(const char *root);

/* Whether `path` lies below `folder`, going by their text alone. */
bool path_is_below(const char *path, const char *folder);
