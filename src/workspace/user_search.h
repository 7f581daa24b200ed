/* user_search.h: which scenes, drafts, prefabs, materials and models use an asset or a file. Every
 * warning before a deletion asks here. */
#pragma once

#include "workspace/dependencies.h"

typedef struct {
    const char *kind; /* "scene", "draft", "prefab", "material" or "model" */
    const char *name;
} User;

/* A zeroed one is ready to be given its subjects. */
typedef struct {
    IdMap subjects;    /* ids, and hashes of files' names */
    IdMap used;        /* those of them that have a user */
    ARRAY(User) users; /* their names are in the task's arena */
} UserSearch;

void user_search_add_id(UserSearch *search, Id id);

/* The asset that lives in the file becomes a subject too. */
void user_search_add_file(UserSearch *search, const char *name);

/* Finds the users that are not subjects themselves. Closed scenes and drafts have to be read, so
 * the result is whole in the task's next phase. */
void user_search_start(Task *task, UserSearch *search);
void user_search_free(UserSearch *search);
