/* files.h: whole files on the real disk. Errors name the file and the system's reason. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Appends a regular file to `content`. Refuses one larger than `max_size` without reading it. */
bool file_read(const char *path, size_t max_size, Buffer *content, Error *error);

/* Replaces the file atomically and durably: after a failure or a crash it is whole, old or new. */
bool file_write(const char *path, Bytes content, Error *error);

/* Makes the folders that lead to the file at `path`. */
bool file_make_folders(const char *path, Error *error);

/* A path, in `storage`, to the folder of the file at `path`. It is never empty. */
const char *file_folder(const char *path, Buffer *storage);

/* The steps of the functions above, for callers that open their own descriptors. Those without an
 * Error leave the reason for a failure in errno. */

/* `path` only names the file in errors. */
bool file_read_open(int file, const char *path, size_t max_size, Buffer *content, Error *error);
bool file_write_open(int file, Bytes content);

/* A new file under a hidden name, which takes another file's place in one step once it is whole. */
typedef struct {
    int folder; /* borrowed */
    int file;
    char name[48];
    bool committed;
    bool skips_sync; /* the caller will see that it reaches the disk */
} FileDraft;

/* Whether or not it succeeds, call file_draft_end, which deletes a draft that is not committed. */
bool file_draft_begin(FileDraft *draft, int folder);
bool file_draft_commit(FileDraft *draft, const char *name);
void file_draft_end(FileDraft *draft);

/* Whether `name` is that of a draft, such as a killed program leaves behind. */
bool file_is_draft(const char *name);
