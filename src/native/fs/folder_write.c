/* Replacing a file: into a draft, which takes its place if it is as the writer last saw it. */
#include "native/fs/folder_internal.h"

#include "base/memory.h"
#include "native/system.h"

#include <sys/file.h>
#include <time.h>
#include <unistd.h>

struct FolderWrite {
    const Folder *folder;
    char *name;
    Place place;
    FileDraft draft;
};

FolderResult folder_write_begin(const Folder *folder, const char *name, FolderWrite **write,
                                Error *error)
{
    FolderWrite *begun = NEW(FolderWrite, 1);
    *begun = (FolderWrite){.folder = folder, .name = memory_copy_string(name), .draft.file = -1};
    FolderResult result = place_find(folder, begun->name, true, &begun->place, error);
    if (result == FOLDER_OK && !file_draft_begin(&begun->draft, begun->place.parent))
        result = folder_fail_from_errno(name, error);
    if (result == FOLDER_OK)
        *write = begun;
    else
        folder_write_end(begun);
    return result;
}

FolderResult folder_write_more(FolderWrite *write, Bytes content, Error *error)
{
    return file_write_open(write->draft.file, content) ? FOLDER_OK
                                                       : folder_fail_from_errno(write->name, error);
}

FolderResult place_check_replaceable(Place place, const char *expected, Error *error)
{
    bool any = strcmp(expected, FOLDER_EXPECT_ANY) == 0;
    bool absent = strcmp(expected, FOLDER_EXPECT_ABSENT) == 0;
    struct stat status = {0};
    FolderResult found = place_status(place, &status, error);
    if (found == FOLDER_MISSING && (any || absent))
        return FOLDER_OK;
    if (found == FOLDER_MISSING)
        return folder_fail(FOLDER_CONFLICT, place.name, "it was moved or deleted elsewhere", error);
    if (found != FOLDER_OK)
        return found;

    if (absent)
        return folder_fail(FOLDER_CONFLICT, place.name, "a file of that name already exists",
                           error);
    if (!any && strcmp(expected, folder_stamp(&status).text) != 0)
        return folder_fail(FOLDER_CONFLICT, place.name, "it was changed elsewhere", error);
    /* A rename would not mind, but whoever made the file read-only does. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return folder_fail(FOLDER_DENIED, place.name, "the file is read-only", error);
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
    write->draft.skips_sync = write->folder->defers_sync;
    if ((!write->draft.skips_sync && !system_sync(write->draft.file)) ||
        fstat(write->draft.file, &status) != 0)
        return folder_fail_from_errno(write->name, error);

    folder_flock(write->folder, LOCK_EX);
    FolderResult result = place_check_replaceable(write->place, expected, error);
    if (result == FOLDER_OK && !file_draft_commit(&write->draft, write->place.leaf))
        result = folder_fail_from_errno(write->name, error);
    folder_flock(write->folder, LOCK_UN);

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
