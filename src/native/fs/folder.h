/* folder.h: a workspace's files on disk, and nothing outside it.
 *
 * A name is UTF-8, relative, with '/' between folders. It has no empty, ".", ".." or ".git" part.
 * Each part is opened from the one before and links are never followed, so not even a folder that
 * is swapped for a link in mid-call leads out. Errors start with the name. */
#pragma once

#include "base/arena.h"
#include "native/fs/files.h"

enum {
    FOLDER_MAX_ENTRIES = 100000, /* files and folders that a listing looks at */
    FOLDER_MAX_DEPTH = 32,       /* parts of a name */
    FOLDER_MAX_NAME_SIZE = 4095,
};

typedef struct {
    int descriptor;
    char *path;       /* absolute, with links resolved */
    bool defers_sync; /* changes are then durable only after folder_sync */
    bool is_locked;   /* see folder_lock */
} Folder;

typedef enum {
    FOLDER_OK,
    FOLDER_CONFLICT, /* the file is not as the caller expected, and nothing was changed */
    FOLDER_MISSING,
    FOLDER_FULL,
    FOLDER_DENIED, /* by permissions, or because the name is bad or leads through a link */
    FOLDER_FAILED,
} FolderResult;

/* Opaque text that changes whenever a file's content does, and sometimes when it does not. */
typedef struct {
    char text[64];
} FolderStamp;

/* What a write may replace, besides the version that a stamp's text names. */
#define FOLDER_EXPECT_ABSENT "absent"
#define FOLDER_EXPECT_ANY "any"

typedef struct {
    const char *name;
    uint64_t size;
    FolderStamp stamp;
} FolderEntry;

typedef struct {
    FolderEntry *items;
    size_t count;
} FolderListing;

/* Opens the folder at `path`, which must exist. On failure there is nothing to close. */
bool folder_open(Folder *folder, const char *path, Error *error);
void folder_close(Folder *folder);

/* Makes other Firefly processes wait to list or change the folder. Until folder_unlock, use the
 * result, which borrows from `folder`. A process's death unlocks too. */
Folder folder_lock(const Folder *folder);
void folder_unlock(const Folder *folder);

/* Tells other processes, until the folder is closed, that a page may be working in it. */
void folder_mark_served(const Folder *folder);
bool folder_is_served(const Folder *folder);

/* Whether `name` is one that the functions below accept. */
bool folder_check_name(const char *name, Error *error);

/* Every regular file, sorted by name, in `arena`. Leaves out .git, node_modules, links, folders
 * that may not be read and names that the other functions refuse. Fails past the entry limit. */
bool folder_list(const Folder *folder, Arena *arena, FolderListing *listing, Error *error);

/* Appends the file to `content`. Refuses one larger than `max_size`. `stamp` may be NULL. */
FolderResult folder_read(const Folder *folder, const char *name, size_t max_size, Buffer *content,
                         FolderStamp *stamp, Error *error);

/* Replaces the file atomically and durably, if it is as `expected`: a stamp's text or one of
 * FOLDER_EXPECT_*. No other Firefly process can write between that check and the replacement.
 * Makes the folders that lead to the file. `stamp`, which may be NULL, gets the new stamp. */
FolderResult folder_write(const Folder *folder, const char *name, Bytes content,
                          const char *expected, FolderStamp *stamp, Error *error);

bool folder_sync(const Folder *folder, Error *error);

/* Keeps the file's first `offset` bytes and durably puts `content` after them, so that doing it
 * twice is harmless. Offset 0 makes the file if need be; one past its size is a conflict. */
FolderResult folder_append(const Folder *folder, const char *name, uint64_t offset, Bytes content,
                           Error *error);

/* In one step, if `to` is as `expected`. Makes the folders that lead to it. A file that is replaced
 * passes on its permissions. `stamp` may be NULL. */
FolderResult folder_move(const Folder *folder, const char *from, const char *to,
                         const char *expected, FolderStamp *stamp, Error *error);

/* Succeeds if the file is already gone. */
FolderResult folder_remove(const Folder *folder, const char *name, Error *error);

/* For files too large to hold in memory. */

/* Gives an open descriptor, which the caller closes, and the file's size and stamp. */
FolderResult folder_open_file(const Folder *folder, const char *name, int *descriptor,
                              FolderEntry *entry, Error *error);

/* folder_write in steps. A write that has begun ends with folder_write_end, committed or not. */
typedef struct FolderWrite FolderWrite;

FolderResult folder_write_begin(const Folder *folder, const char *name, FolderWrite **write,
                                Error *error);
FolderResult folder_write_more(FolderWrite *write, Bytes content, Error *error);
FolderResult folder_write_commit(FolderWrite *write, const char *expected, FolderStamp *stamp,
                                 Error *error);
void folder_write_end(FolderWrite *write);
