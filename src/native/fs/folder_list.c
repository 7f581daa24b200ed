#include "native/fs/folder_internal.h"

#include "base/array.h"

#include <dirent.h>
#include <errno.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

enum { ABANDONED_DRAFT_SECONDS = 24 * 60 * 60 };

typedef struct {
    const Folder *folder;
    Arena *arena;
    ARRAY(FolderEntry) files;
    Buffer name; /* of the entry being visited */
    size_t visited;
    Error *error;
} Walk;

static bool walk_folder(Walk *walk, int parent, const char *leaf);

static bool visit(Walk *walk, int parent, const char *leaf)
{
    Error refusal;
    struct stat status;
    if (!folder_check_name(buffer_string(&walk->name), &refusal) ||
        fstatat(parent, leaf, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return true;

    if (S_ISDIR(status.st_mode) && strcmp(leaf, "node_modules") != 0) {
        buffer_append_byte(&walk->name, '/');
        return walk_folder(walk, parent, leaf);
    }
    if (file_is_draft(leaf)) {
        if (time(NULL) - status.st_mtime > ABANDONED_DRAFT_SECONDS)
            unlinkat(parent, leaf, 0);
    } else if (S_ISREG(status.st_mode)) {
        const char *name = arena_string(walk->arena, buffer_bytes(&walk->name));
        array_push(&walk->files,
                   (FolderEntry){name, (uint64_t)status.st_size, folder_stamp(&status)});
    }
    return true;
}

static bool fail_walk(Walk *walk, int reason)
{
    return error_set(walk->error, "%s/%s: %s", walk->folder->path, buffer_string(&walk->name),
                     strerror(reason));
}

/* A folder that cannot be read to its end is an error: the rest would seem to have been deleted. */
static bool visit_entries(Walk *walk, DIR *entries)
{
    size_t prefix_size = walk->name.size;
    for (;;) {
        walk->name.size = prefix_size;
        errno = 0;
        const struct dirent *entry = readdir(entries);
        if (!entry)
            return errno == 0 || fail_walk(walk, errno);
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        if (++walk->visited > FOLDER_MAX_ENTRIES)
            return error_set(walk->error, "%s: more than %d files, too many for a workspace",
                             walk->folder->path, FOLDER_MAX_ENTRIES);
        buffer_append_string(&walk->name, entry->d_name);
        if (!visit(walk, dirfd(entries), entry->d_name))
            return false;
    }
}

/* The recursion is bounded, because names that are too deep are not visited. */
static bool walk_folder(Walk *walk, int parent, const char *leaf)
{
    int descriptor = openat(parent, leaf, FOLDER_OPEN_FLAGS);
    DIR *entries = descriptor >= 0 ? fdopendir(descriptor) : NULL;
    if (!entries) {
        int reason = errno;
        if (descriptor >= 0)
            close(descriptor);
        return reason == EACCES || reason == ENOENT || fail_walk(walk, reason);
    }
    bool ok = visit_entries(walk, entries);
    closedir(entries);
    return ok;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

bool folder_list(const Folder *folder, Arena *arena, FolderListing *listing, Error *error)
{
    ArenaMark mark = arena_mark(arena);
    Walk walk = {.folder = folder, .arena = arena, .error = error};
    folder_flock(folder, LOCK_SH); /* so as not to meet a commit halfway */
    bool ok = walk_folder(&walk, folder->descriptor, ".");
    folder_flock(folder, LOCK_UN);
    if (ok) {
        array_sort(&walk.files, compare_names);
        size_t size = walk.files.count * sizeof(FolderEntry);
        *listing = (FolderListing){arena_copy(arena, walk.files.items, size), walk.files.count};
    } else {
        arena_rewind(arena, mark);
    }
    array_free(&walk.files);
    buffer_free(&walk.name);
    return ok;
}
