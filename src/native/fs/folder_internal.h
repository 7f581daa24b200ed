/* folder_internal.h: what the folder*.c files share. */
#pragma once

#include "native/fs/folder.h"

#include <fcntl.h>
#include <sys/stat.h>

#define FOLDER_OPEN_FLAGS (O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)

FolderStamp folder_stamp(const struct stat *status);

/* flock, unless the caller holds folder_lock already. */
void folder_flock(const Folder *folder, int operation);

/* Each writes "name: why", and returns the result. */
FolderResult folder_fail(FolderResult result, const char *name, const char *why, Error *error);
FolderResult folder_fail_from_errno(const char *name, Error *error);

/* Where a file is, or will be. */
typedef struct {
    int parent;       /* the open folder that holds it */
    const char *leaf; /* its name in that folder */
    const char *name; /* its name in the workspace */
} Place;

/* Walks to the folder that holds `name`. On success the caller closes `place->parent`. */
FolderResult place_find(const Folder *folder, const char *name, bool make_folders, Place *place,
                        Error *error);

/* Both refuse anything but a regular file. On success the caller closes `*file`. */
FolderResult place_status(Place place, struct stat *status, Error *error);
FolderResult place_open(Place place, int flags, int *file, struct stat *status, Error *error);

/* Whether the file, or its absence, is as `expected`, and may be written. */
FolderResult place_check_replaceable(Place place, const char *expected, Error *error);
