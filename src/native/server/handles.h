/* handles.h: the random keys by which the page names workspaces and files. A key says nothing of
 * its file, and one that this table did not issue leads nowhere. A zeroed table is empty. */
#pragma once

#include "base/id_map.h"
#include "native/fs/folder.h"
#include "native/server/secret.h"

/* A handle stays where it is until the table is freed. */
typedef struct {
    Secret key;
    Folder *folder;
    const char *name; /* "" for the workspace itself */
} Handle;

typedef struct {
    Arena arena;
    ARRAY(Handle *) issued;
    IdMap by_key, by_place; /* from hashes to 1 + an index into `issued` */
} Handles;

/* Opens the folder at `path`, after making it if `create` is set. NULL on failure. */
const Handle *handles_open_workspace(Handles *handles, const char *path, bool create, Error *error);

/* NULL for a name that would leave the workspace. The file need not exist. */
const Handle *handles_name_file(Handles *handles, const Handle *workspace, const char *name,
                                Error *error);

/* NULL unless `key` was issued. */
const Handle *handles_find(const Handles *handles, const char *key);

void handles_free(Handles *handles);
