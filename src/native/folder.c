#define _GNU_SOURCE /* for renameat2 */

#include "native/folder_internal.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

/* Without O_NONBLOCK, opening a named pipe would wait for ever. */
#define FILE_OPEN_FLAGS (O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)

/* Where a file is, or will be. */
typedef struct {
    int parent;       /* the open folder that holds it */
    const char *leaf; /* its name in that folder */
    const char *name; /* its name in the workspace */
} Place;

struct FolderWrite {
    const Folder *folder;
    char *name;
    Place place;
    FileDraft draft;
};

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

static bool is_allowed_part(Bytes part)
{
    return part.size && !bytes_is(part, ".") && !bytes_is(part, "..") &&
           !text_equal_ignoring_case(part, bytes_of(".git"));
}

bool folder_check_name(const char *name, Error *error)
{
    Bytes rest = bytes_of(name);
    if (rest.size > FOLDER_MAX_NAME_SIZE)
        return error_set(error, "%.40s...: the name is too long", name);
    if (!utf8_is_valid(rest))
        return error_set(error, "%s: the name is not UTF-8", name);

    bool allowed = *path_file_name(name) != '\0';
    for (int depth = 1; allowed && rest.size; depth++) {
        if (depth > FOLDER_MAX_DEPTH)
            return error_set(error, "%s: more than %d folders deep", name, FOLDER_MAX_DEPTH - 1);
        allowed = is_allowed_part(bytes_take_until(&rest, '/'));
    }
    return allowed || error_set(error, "%s: not a name inside the workspace", name);
}

/* Replacing a file changes its inode, and editing it in place changes its time. */
FolderStamp folder_stamp(const struct stat *status)
{
    FolderStamp stamp;
    snprintf(stamp.text, sizeof stamp.text, "%jx-%jx-%jx.%x", (uintmax_t)status->st_ino,
             (uintmax_t)status->st_size, (uintmax_t)status->st_mtim.tv_sec,
             (unsigned)status->st_mtim.tv_nsec);
    return stamp;
}

static FolderResult fail(FolderResult result, const char *name, const char *why, Error *error)
{
    error_write(error, "%s: %s", name, why);
    return result;
}

static FolderResult fail_from_errno(const char *name, Error *error)
{
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return fail(FOLDER_MISSING, name, "there is no such file", error);
    case EEXIST:
        return fail(FOLDER_CONFLICT, name, "a file of that name already exists", error);
    case ENOSPC:
    case EDQUOT:
        return fail(FOLDER_FULL, name, "the disk is full", error);
    case EFBIG:
        return fail(FOLDER_FULL, name, "the disk takes no file this large", error);
    case ELOOP:
        return fail(FOLDER_DENIED, name, "Firefly does not follow symbolic links", error);
    case EACCES:
    case EPERM:
    case EROFS:
        return fail(FOLDER_DENIED, name, strerror(errno), error);
    default:
        return fail(FOLDER_FAILED, name, strerror(errno), error);
    }
}

static int open_subfolder(int parent, const char *part, bool make)
{
    if (make && mkdirat(parent, part, 0777) == 0)
        fsync(parent);
    else if (make && errno != EEXIST)
        return -1;

    /* Linux reports a link to a folder as "not a directory". */
    int child = openat(parent, part, FOLDER_OPEN_FLAGS);
    struct stat status;
    if (child < 0 && errno == ENOTDIR && fstatat(parent, part, &status, AT_SYMLINK_NOFOLLOW) == 0)
        errno = S_ISLNK(status.st_mode) ? ELOOP : ENOTDIR;
    return child;
}

/* Walks to the folder that holds `name`. On success the caller closes `place->parent`. */
static FolderResult place_find(const Folder *folder, const char *name, bool make_folders,
                               Place *place, Error *error)
{
    *place = (Place){-1, path_file_name(name), name};
    if (!folder_check_name(name, error))
        return FOLDER_DENIED;

    int parent = open_subfolder(folder->descriptor, ".", false);
    for (Bytes rest = path_folder(name); parent >= 0 && rest.size;) {
        char part[FOLDER_MAX_NAME_SIZE + 1];
        Bytes next = bytes_take_until(&rest, '/');
        snprintf(part, sizeof part, "%.*s", BYTES_ARGUMENTS(next));
        int child = open_subfolder(parent, part, make_folders), reason = errno;
        close(parent);
        parent = child;
        errno = reason;
    }
    if (parent < 0 && make_folders && errno == ENOTDIR)
        return fail(FOLDER_FAILED, name, "one of its folders is a file", error);
    place->parent = parent;
    return parent >= 0 ? FOLDER_OK : fail_from_errno(name, error);
}

static FolderResult require_regular(const struct stat *status, const char *name, Error *error)
{
    if (S_ISLNK(status->st_mode)) {
        errno = ELOOP;
        return fail_from_errno(name, error);
    }
    return S_ISREG(status->st_mode) ? FOLDER_OK
                                    : fail(FOLDER_FAILED, name, "not a regular file", error);
}

static FolderResult place_status(Place place, struct stat *status, Error *error)
{
    if (fstatat(place.parent, place.leaf, status, AT_SYMLINK_NOFOLLOW) != 0)
        return fail_from_errno(place.name, error);
    return require_regular(status, place.name, error);
}

static FolderResult place_open(Place place, int flags, int *file, struct stat *status, Error *error)
{
    *file = openat(place.parent, place.leaf, flags | FILE_OPEN_FLAGS, 0666);
    if (*file < 0)
        return fail_from_errno(place.name, error);
    FolderResult result = fstat(*file, status) == 0 ? require_regular(status, place.name, error)
                                                    : fail_from_errno(place.name, error);
    if (result != FOLDER_OK)
        close(*file);
    return result;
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

FolderResult folder_write_begin(const Folder *folder, const char *name, FolderWrite **write,
                                Error *error)
{
    FolderWrite *begun = NEW(FolderWrite, 1);
    *begun = (FolderWrite){.folder = folder, .name = memory_copy_string(name), .draft.file = -1};
    FolderResult result = place_find(folder, begun->name, true, &begun->place, error);
    if (result == FOLDER_OK && !file_draft_begin(&begun->draft, begun->place.parent))
        result = fail_from_errno(name, error);
    if (result == FOLDER_OK)
        *write = begun;
    else
        folder_write_end(begun);
    return result;
}

FolderResult folder_write_more(FolderWrite *write, Bytes content, Error *error)
{
    return file_write_open(write->draft.file, content) ? FOLDER_OK
                                                       : fail_from_errno(write->name, error);
}

static FolderResult check_replaceable(Place place, const char *expected, Error *error)
{
    bool any = strcmp(expected, FOLDER_EXPECT_ANY) == 0;
    bool absent = strcmp(expected, FOLDER_EXPECT_ABSENT) == 0;
    struct stat status = {0};
    FolderResult found = place_status(place, &status, error);
    if (found == FOLDER_MISSING && (any || absent))
        return FOLDER_OK;
    if (found == FOLDER_MISSING)
        return fail(FOLDER_CONFLICT, place.name, "it was moved or deleted elsewhere", error);
    if (found != FOLDER_OK)
        return found;

    if (absent)
        return fail(FOLDER_CONFLICT, place.name, "a file of that name already exists", error);
    if (!any && strcmp(expected, folder_stamp(&status).text) != 0)
        return fail(FOLDER_CONFLICT, place.name, "it was changed elsewhere", error);
    /* A rename would not mind, but whoever made the file read-only does. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return fail(FOLDER_DENIED, place.name, "the file is read-only", error);
    return FOLDER_OK;
}

FolderResult folder_write_commit(FolderWrite *write, const char *expected, FolderStamp *stamp,
                                 Error *error)
{
    /* Inodes are reused and the kernel's own file times tick in milliseconds, so two quick saves
     * could otherwise share a stamp. */
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    futimens(write->draft.file, times);

    /* The slow part comes before the check, so that little time passes after it. */
    struct stat status;
    if (fsync(write->draft.file) != 0 || fstat(write->draft.file, &status) != 0)
        return fail_from_errno(write->name, error);

    flock(write->folder->descriptor, LOCK_EX);
    FolderResult result = check_replaceable(write->place, expected, error);
    if (result == FOLDER_OK && !file_draft_commit(&write->draft, write->place.leaf))
        result = fail_from_errno(write->name, error);
    flock(write->folder->descriptor, LOCK_UN);

    if (result == FOLDER_OK && stamp)
        *stamp = folder_stamp(&status);
    return result;
}

void folder_write_end(FolderWrite *write)
{
    file_draft_end(&write->draft);
    if (write->place.parent >= 0)
        close(write->place.parent);
    memory_free(write->name);
    memory_free(write);
}

FolderResult folder_write(const Folder *folder, const char *name, Bytes content,
                          const char *expected, FolderStamp *stamp, Error *error)
{
    FolderWrite *write = NULL;
    FolderResult result = folder_write_begin(folder, name, &write, error);
    if (!write)
        return result;
    result = folder_write_more(write, content, error);
    if (result == FOLDER_OK)
        result = folder_write_commit(write, expected, stamp, error);
    folder_write_end(write);
    return result;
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
        result = FOLDER_MISSING;
    else if (ftruncate(file, (off_t)offset) != 0 || !file_write_open(file, content) ||
             fsync(file) != 0)
        result = fail_from_errno(place.name, error);
    if (offset == 0)
        fsync(place.parent);
    close(file);
    return result;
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
        return fail(FOLDER_CONFLICT, name, "it was shortened or deleted elsewhere", error);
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

static FolderResult move_from(const Folder *folder, Place from, const char *name, Error *error)
{
    struct stat status;
    Place to;
    FolderResult result = place_status(from, &status, error);
    if (result != FOLDER_OK || (result = place_find(folder, name, true, &to, error)) != FOLDER_OK)
        return result;

    flock(folder->descriptor, LOCK_EX);
    if (!rename_without_replacing(from, to))
        result = fail_from_errno(name, error);
    flock(folder->descriptor, LOCK_UN);
    fsync(to.parent);
    fsync(from.parent);
    close(to.parent);
    return result;
}

FolderResult folder_move(const Folder *folder, const char *from, const char *to, Error *error)
{
    Place place;
    FolderResult result = place_find(folder, from, false, &place, error);
    if (result == FOLDER_OK) {
        result = move_from(folder, place, to, error);
        close(place.parent);
    }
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
            result = fail_from_errno(name, error);
        fsync(place.parent);
        close(place.parent);
    }
    return result == FOLDER_MISSING ? FOLDER_OK : result;
}
