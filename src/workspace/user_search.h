/* user_search.h: what uses what. Every warning, move and deletion asks here.
 *
 * Scenes, drafts, prefabs and materials use assets, by id; a scene's sky is one of them. Models use
 * side files, by the links in their sidecars. */
#pragma once

#include "io/task.h"
#include "scene/record.h"
#include "workspace/catalog.h"

/* Calls `visit` for the ids in those of a record's components and overrides that name assets. */
void dependencies_visit_record(const Record *record, const Pool *pool, FieldIdVisitor *visit,
                               void *context);

typedef ARRAY(const char *) FileNames;

/* By a hash of each side file's name: how many models use it. The caller frees it. */
IdMap dependencies_count_links(const Catalog *catalog);

/* Appends the side files that this model alone uses. The names last until the catalog changes. */
void dependencies_own_side_files(const Catalog *catalog, const IdMap *link_counts,
                                 const Asset *model, FileNames *files);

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
