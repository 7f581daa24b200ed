/* staging.h: a workspace folder whose changes are held in memory until all of them are wanted, so
 * that a script that fails leaves no trace. It reads as if they had been made. */
#pragma once

#include "app/host.h"
#include "base/id_map.h"
#include "native/folder.h"

typedef struct {
    char *name; /* NULL once a later change has taken its place */
    Buffer content;
    bool is_removed;
    FolderStamp stamp;    /* made up */
    FolderStamp replaces; /* what the disk had when it was first changed */
} StagedFile;

typedef struct {
    char *root;    /* absolute; NULL where there is no workspace, as for a loose model */
    Folder folder; /* open only if `exists` */
    bool exists;
    ARRAY(StagedFile) files; /* in the order of their last change */
    IdMap number_by_name;    /* 1 + an index into `files` */
    uint32_t change_count;
} Staging;

/* `root` may be NULL, and need not exist yet. */
bool staging_open(Staging *staging, const char *root, Error *error);
void staging_close(Staging *staging);

/* Answers a request to list, read, write, move or remove. What the answer points to is in `arena`
 * or `content`. */
void staging_answer(Staging *staging, const Request *request, Arena *arena, Buffer *content,
                    Answer *answer);

/* Makes the changes, in order. If one fails, those before it are taken back, and all stay
 * staged. */
bool staging_commit(Staging *staging, Error *error);

/* Undoes a commit that succeeded. */
void staging_take_back(Staging *staging);

/* Forgets what is staged. After a commit, that keeps it for good and makes way for more. */
void staging_clear(Staging *staging);
