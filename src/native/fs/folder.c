#define _GNU_SOURCE /* for renameat2 and F_OFD_SETLK */

#include "native/fs/folder_internal.h"

#include "base/text/path.h"

#include "base/memory.h"
#include "native/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

bool folder_open(Folder *folder, const char *path, Error *error)
{
    char *real_path = realpath(path, NULL);
    int descriptor = real_path ? open(real_path, FOLDER_OPEN_FLAGS) : -1;
    if (descriptor >= 0)
        *folder = (Folder){descriptor, memory_copy_string(real_path)};
    else
        error_write(error, "%s: %s", path, strerror(errno));
    free(real_path);
    return descriptor >= 0;
}

void folder_close(Folder *folder)
{
    close(folder->descriptor);
    memory_free(folder->path);
    *folder = (Folder){.descriptor = -1};
}

Folder folder_lock(const Folder *folder)
{
    folder_flock(folder, LOCK_EX);
    Folder locked = *folder;
    locked.is_locked = true;
    return locked;
}

void folder_unlock(const Folder *folder)
{
    folder_flock(folder, LOCK_UN);
}

/* A record lock, which is independent of flock's. */
void folder_mark_served(const Folder *folder)
{
    fcntl(folder->descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK});
}

bool folder_is_served(const Folder *folder)
{
    struct flock probe = {.l_type = F_WRLCK};
    return fcntl(folder->descriptor, F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK;
}

FolderResult folder_open_file(const Folder *folder, const char *name, int *descriptor,
                              FolderEntry *entry, Error *error)
{
    Place place;
    FolderResult result = place_find(folder, name, false, &place, error);
    if (result != FOLDER_OK)
        return result;
    struct stat status = {0};
    result = place_open(place, O_RDONLY, descriptor, &status, error);
    *entry = (FolderEntry){name, (uint64_t)status.st_size, folder_stamp(&status)};
    close(place.parent);
    return result;
}

FolderResult folder_read(const Folder *folder, const char *name, size_t max_size, Buffer *content,
                         FolderStamp *stamp, Error *error)
{
    int file = -1;
    FolderEntry entry = {0};
    FolderResult result = folder_open_file(folder, name, &file, &entry, error);
    if (result != FOLDER_OK)
        return result;
    if (stamp)
        *stamp = entry.stamp;
    bool ok = file_read_open(file, name, max_size, content, error);
    close(file);
    return ok ? FOLDER_OK : FOLDER_FAILED;
}

static FolderResult append_at(Place place, uint64_t offset, Bytes content, Error *error)
{
    int file = -1;
    struct stat status = {0};
    int flags = O_WRONLY | O_APPEND | (offset ? 0 : O_CREAT);
    FolderResult result = place_open(place, flags, &file, &status, error);
    if (result != FOLDER_OK)
        return result;

    if (offset > (uint64_t)status.st_size)
        result = folder_fail(FOLDER_MISSING, place.name, "it ends before the offset", error);
    else if (ftruncate(file, (off_t)offset) != 0 || !file_write_open(file, content) ||
             !system_sync(file))
        result = folder_fail_from_errno(place.name, error);
    if (offset == 0)
        system_sync(place.parent);
    close(file);
    return result;
}

bool folder_sync(const Folder *folder, Error *error)
{
    return system_sync_disk(folder->descriptor) ||
           folder_fail_from_errno(folder->path, error) == FOLDER_OK;
}

FolderResult folder_append(const Folder *folder, const char *name, uint64_t offset, Bytes content,
                           Error *error)
{
    Place place;
    FolderResult result = place_find(folder, name, offset == 0, &place, error);
    if (result == FOLDER_OK) {
        result = append_at(place, offset, content, error);
        close(place.parent);
    }
    if (result == FOLDER_MISSING && offset)
        return folder_fail(FOLDER_CONFLICT, name, "it was shortened or deleted elsewhere", error);
    return result;
}

static bool rename_without_replacing(Place from, Place to)
{
#ifdef RENAME_NOREPLACE
    if (renameat2(from.parent, from.leaf, to.parent, to.leaf, RENAME_NOREPLACE) == 0)
        return true;
    if (errno != EINVAL && errno != ENOSYS) /* these mean that the disk cannot do it */
        return false;
#endif
    struct stat status;
    if (fstatat(to.parent, to.leaf, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return renameat(from.parent, from.leaf, to.parent, to.leaf) == 0;
    errno = EEXIST;
    return false;
}

static FolderResult rename_if_expected(Place from, Place to, const char *expected, Error *error)
{
    if (strcmp(expected, FOLDER_EXPECT_ABSENT) == 0)
        return rename_without_replacing(from, to) ? FOLDER_OK
                                                  : folder_fail_from_errno(to.name, error);
    FolderResult result = place_check_replaceable(to, expected, error);
    if (result != FOLDER_OK)
        return result;
    struct stat old;
    if (fstatat(to.parent, to.leaf, &old, AT_SYMLINK_NOFOLLOW) == 0)
        fchmodat(from.parent, from.leaf, old.st_mode & 0777, AT_SYMLINK_NOFOLLOW);
    return renameat(from.parent, from.leaf, to.parent, to.leaf) == 0
               ? FOLDER_OK
               : folder_fail_from_errno(to.name, error);
}

static FolderResult move_from(const Folder *folder, Place from, const char *name,
                              const char *expected, Error *error)
{
    Place to;
    FolderResult result = place_find(folder, name, true, &to, error);
    if (result != FOLDER_OK)
        return result;

    folder_flock(folder, LOCK_EX);
    result = rename_if_expected(from, to, expected, error);
    folder_flock(folder, LOCK_UN);
    if (!folder->defers_sync) {
        system_sync(to.parent);
        system_sync(from.parent);
    }
    close(to.parent);
    return result;
}

/* A folder that is renamed file by file must not stay behind under its old name. */
static void remove_emptied_folders(const Folder *folder, const char *name)
{
    Arena arena = {0};
    bool has_removed = !bytes_starts_with(bytes_of(name), ".firefly/");
    while (has_removed && path_folder(name).size) {
        Place place;
        name = arena_string(&arena, path_folder(name));
        has_removed = place_find(folder, name, false, &place, &(Error){0}) == FOLDER_OK;
        if (has_removed) {
            has_removed = unlinkat(place.parent, place.leaf, AT_REMOVEDIR) == 0;
            close(place.parent);
        }
    }
    arena_free(&arena);
}

FolderResult folder_move(const Folder *folder, const char *from, const char *to,
                         const char *expected, FolderStamp *stamp, Error *error)
{
    Place place;
    FolderResult result = place_find(folder, from, false, &place, error);
    if (result != FOLDER_OK)
        return result;
    struct stat status;
    result = place_status(place, &status, error);
    if (result == FOLDER_OK)
        result = move_from(folder, place, to, expected, error);
    if (result == FOLDER_OK && stamp)
        *stamp = folder_stamp(&status);
    close(place.parent);
    if (result == FOLDER_OK)
        remove_emptied_folders(folder, from);
    return result;
}

FolderResult folder_remove(const Folder *folder, const char *name, Error *error)
{
    Place place;
    FolderResult result = place_find(folder, name, false, &place, error);
    if (result == FOLDER_OK) {
        struct stat status;
        result = place_status(place, &status, error);
        if (result == FOLDER_OK && unlinkat(place.parent, place.leaf, 0) != 0)
            result = folder_fail_from_errno(name, error);
        if (!folder->defers_sync)
            system_sync(place.parent);
        close(place.parent);
    }
    return result == FOLDER_MISSING ? FOLDER_OK : result;
}
