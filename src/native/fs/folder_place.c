/* From a name to its file, by a way that cannot lead out of the workspace. */
#include "native/fs/folder_internal.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "native/system.h"

#include <errno.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

/* Without O_NONBLOCK, opening a named pipe would wait for ever. */
#define FILE_OPEN_FLAGS (O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)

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

FolderResult folder_fail(FolderResult result, const char *name, const char *why, Error *error)
{
    error_write(error, "%s: %s", name, why);
    return result;
}

FolderResult folder_fail_from_errno(const char *name, Error *error)
{
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return folder_fail(FOLDER_MISSING, name, "there is no such file", error);
    case EEXIST:
        return folder_fail(FOLDER_CONFLICT, name, "a file of that name already exists", error);
    case ENOSPC:
    case EDQUOT:
        return folder_fail(FOLDER_FULL, name, "the disk is full", error);
    case EFBIG:
        return folder_fail(FOLDER_FULL, name, "the disk takes no file this large", error);
    case ELOOP:
        return folder_fail(FOLDER_DENIED, name, "Firefly does not follow symbolic links", error);
    case EACCES:
    case EPERM:
    case EROFS:
        return folder_fail(FOLDER_DENIED, name, strerror(errno), error);
    default:
        return folder_fail(FOLDER_FAILED, name, strerror(errno), error);
    }
}

static int open_subfolder(int parent, const char *part, bool make)
{
    if (make && mkdirat(parent, part, 0777) == 0)
        system_sync(parent);
    else if (make && errno != EEXIST)
        return -1;

    /* Linux reports a link to a folder as "not a directory". */
    int child = openat(parent, part, FOLDER_OPEN_FLAGS);
    struct stat status;
    if (child < 0 && errno == ENOTDIR && fstatat(parent, part, &status, AT_SYMLINK_NOFOLLOW) == 0)
        errno = S_ISLNK(status.st_mode) ? ELOOP : ENOTDIR;
    return child;
}

FolderResult place_find(const Folder *folder, const char *name, bool make_folders, Place *place,
                        Error *error)
{
    *place = (Place){-1, path_file_name(name), name};
    if (!folder_check_name(name, error))
        return FOLDER_DENIED;

    int parent = open_subfolder(folder->descriptor, ".", false);
    for (Bytes rest = path_folder(name); parent >= 0 && rest.size;) {
        char part[FOLDER_MAX_NAME_SIZE + 1];
        Bytes next = bytes_take_until(&rest, '/');
        snprintf(part, sizeof part, "%.*s", BYTES_ARGUMENTS(next));
        int child = open_subfolder(parent, part, make_folders);
        int reason = errno;
        close(parent);
        parent = child;
        errno = reason;
    }
    if (parent < 0 && make_folders && errno == ENOTDIR)
        return folder_fail(FOLDER_FAILED, name, "one of its folders is a file", error);
    place->parent = parent;
    return parent >= 0 ? FOLDER_OK : folder_fail_from_errno(name, error);
}

static FolderResult require_regular(const struct stat *status, const char *name, Error *error)
{
    if (S_ISLNK(status->st_mode)) {
        errno = ELOOP;
        return folder_fail_from_errno(name, error);
    }
    return S_ISREG(status->st_mode) ? FOLDER_OK
                                    : folder_fail(FOLDER_FAILED, name, "not a regular file", error);
}

FolderResult place_status(Place place, struct stat *status, Error *error)
{
    if (fstatat(place.parent, place.leaf, status, AT_SYMLINK_NOFOLLOW) != 0)
        return folder_fail_from_errno(place.name, error);
    return require_regular(status, place.name, error);
}

FolderResult place_open(Place place, int flags, int *file, struct stat *status, Error *error)
{
    *file = openat(place.parent, place.leaf, flags | FILE_OPEN_FLAGS, 0666);
    if (*file < 0)
        return folder_fail_from_errno(place.name, error);
    FolderResult result = fstat(*file, status) == 0 ? require_regular(status, place.name, error)
                                                    : folder_fail_from_errno(place.name, error);
    if (result != FOLDER_OK)
        close(*file);
    return result;
}

/* Replacing a file changes its inode, and editing it in place changes its time. */
FolderStamp folder_stamp(const struct stat *status)
{
    FolderStamp stamp;
    snprintf(stamp.text, sizeof stamp.text, "%jx-%jx-%jx.%x", (uintmax_t)status->st_ino,
             (uintmax_t)status->st_size, (uintmax_t)system_modified(status).tv_sec,
             (unsigned)system_modified(status).tv_nsec);
    return stamp;
}

void folder_flock(const Folder *folder, int operation)
{
    while (!folder->is_locked && flock(folder->descriptor, operation) != 0 && errno == EINTR)
        continue;
}
