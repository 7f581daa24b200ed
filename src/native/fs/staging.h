/* staging.h: a workspace folder whose changes are held in memory until all of them are wanted, so
 * that a script that fails leaves no trace. It reads as if they had been made. */
#pragma once

#include "base/id_map.h"
#include "io/host.h"
#include "native/fs/folder.h"

typedef struct {
    char *name;
    Buffer content;
    bool is_removed;
    FolderStamp stamp;    /* made up */
    FolderStamp replaces; /* what the disk had when it was first changed */
} StagedFile;

typedef struct {
    char *root;    /* absolute; NULL where there is no workspace, as for a loose model */
    Folder folder; /* open only if `exists` */
    bool exists;
    ARRAY(StagedFile) files;
    IdMap number_by_name; /* 1 + an index into `files` */
    uint32_t change_count;
    uint64_t listing_number; /* of the last listing, until a file that it had changes */
    size_t listed_count;     /* of `files`, at that time */
    Warnings warnings;       /* about interrupted commits that it has met */
} Staging;

/* `root` may be NULL, and need not exist yet. */
bool staging_open(Staging *staging, const char *root, Error *error);
void staging_close(Staging *staging);

/* NULL if the file is as the disk has it. */
StagedFile *staging_find(const Staging *staging, const char *name);

/* Answers a request to list, read, write, move or remove. What the answer points to is in `arena`
 * or `content`. */
void staging_answer(Staging *staging, const Request *request, Arena *arena, Buffer *content,
                    Answer *answer);

/* Makes all of the changes or none, even if the process dies. They stay staged. */
bool staging_commit(Staging *staging, Error *error);

/* Call before a commit, for a staging whose own commit takes that one back. */
bool staging_open_inverse(const Staging *staging, Staging *inverse, Error *error);

/* Forgets what is staged. After a commit, that keeps it for good and makes way for more. */
void staging_clear(Staging *staging);
