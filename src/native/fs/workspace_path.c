#include "native/fs/workspace_path.h"

#include "base/text/path.h"
#include "io/listing.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char *folder_of(const char *path, Arena *arena)
{
    if (path_folder(path).size)
        return arena_string(arena, path_folder(path));
    return path[0] == '/' ? "/" : ".";
}

/* Resolves as much of the path as exists. The file system's root comes out as "", so that a '/'
 * and a name can follow any result. NULL on failure, with the reason in errno. */
static const char *resolve(const char *path, Arena *arena)
{
    char *real = realpath(path, NULL);
    if (real) {
        const char *resolved = arena_string(arena, bytes_of(strcmp(real, "/") == 0 ? "" : real));
        free(real);
        return resolved;
    }
    const char *name = path_file_name(path);
    if (errno != ENOENT || strcmp(path, ".") == 0 || strcmp(name, "..") == 0)
        return NULL;
    if (strlen(path) >= PATH_MAX) { /* which bounds the recursion */
        errno = ENAMETOOLONG;
        return NULL;
    }
    const char *folder = resolve(folder_of(path, arena), arena);
    bool adds_nothing = !*name || strcmp(name, ".") == 0;
    return !folder || adds_nothing ? folder : arena_format(arena, "%s/%s", folder, name);
}

bool workspace_path_find(const char *scene, Arena *arena, WorkspacePath *found, Error *error)
{
    const char *path = resolve(scene, arena);
    if (!path || !*path)
        return error_set(error, "%s: %s", scene, strerror(path ? EISDIR : errno));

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
