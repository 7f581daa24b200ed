#include "native/workspace_path.h"

#include "app/listing.h"
#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* Resolves as much of the path as exists. NULL on failure. */
static const char *resolve(const char *path, Arena *arena)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return arena_string(arena, bytes_of(strcmp(resolved, "/") == 0 ? "" : resolved));
    if (errno != ENOENT || strcmp(path, ".") == 0 || strcmp(path_file_name(path), "..") == 0)
        return NULL;
    const char *folder = resolve(path_folder(path).size ? arena_string(arena, path_folder(path))
                                                        : (path[0] == '/' ? "/" : "."),
                                 arena);
    const char *name = path_file_name(path);
    return folder && *name && strcmp(name, ".") != 0 ? arena_format(arena, "%s/%s", folder, name)
                                                     : folder;
}

bool workspace_path_find(const char *scene, Arena *arena, WorkspacePath *found, Error *error)
{
    const char *path = resolve(scene, arena);
    if (!path)
        return error_set(error, "%s: %s", scene, strerror(errno));

    const char *root = arena_string(arena, path_folder(path));
    for (const char *folder = root; *folder; folder = arena_string(arena, path_folder(folder))) {
        if (access(arena_format(arena, "%s/" WORKSPACE_MARKER, folder), F_OK) == 0) {
            root = folder;
            break;
        }
    }
    *found = (WorkspacePath){*root ? root : "/", path + strlen(root) + 1};
    return true;
}
