/* commit_plan.h: what a commit does to each file, and the record of intent that says so.
 *
 * A list of changes may touch a file many times. Its plan has one transfer for each file's content:
 * where that comes from, and where it ends up. On the way it is held in COMMIT_FOLDER. */
#pragma once

#include "io/listing.h"

#define COMMIT_FOLDER ".firefly/commits/"

typedef struct {
    Request request;      /* a write, copy, move or remove; a remove may have `expected` */
    const char **stamp;   /* unless NULL, gets a written file's new stamp */
    const char *prepared; /* for a copy: one that is in COMMIT_FOLDER already, or NULL */
} FileChange;

/* Stamps change when a workspace is copied or opened by another host, and hashes do not. */
typedef struct {
    const char *stamp; /* NULL for no file */
    Id hash;           /* 0 if not known */
} FileVersion;

typedef struct {
    uint32_t number;      /* names it while it is held. New content has its change's index */
    const char *from;     /* NULL for new content */
    const char *to;       /* NULL if it is removed */
    FileVersion content;  /* only of new content */
    FileVersion replaced; /* the file that it takes the place of, in one step */
} Transfer;

typedef struct {
    Transfer *items;
    size_t count;
} CommitPlan;

/* Plays the changes through on `files`. The plan lives in `arena`, and lacks the stamps of new
 * content and the hashes of what is replaced. If a file is not as a change expects, returns false
 * and names it in `conflict`, which stays as it is for a file that is only missing. */
bool commit_plan_make(const FileChange *changes, size_t count, const Listing *files, Arena *arena,
                      CommitPlan *plan, const char **conflict, Error *error);

/* Both results live in `arena`. */
Bytes commit_plan_write(const CommitPlan *plan, Arena *arena);
bool commit_plan_read(Bytes record, Arena *arena, CommitPlan *plan, Error *error);

/* The commit that a file of COMMIT_FOLDER belongs to, or 0 for any other file. */
Id commit_of_file(const char *name);

/* "COMMIT_FOLDER/id.suffix" */
const char *commit_file_name(Id commit, const char *suffix, Arena *arena);
