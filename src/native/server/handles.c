#include "native/server/handles.h"

static Handle *look_up(const Handles *handles, const IdMap *map, uint64_t hash)
{
    uint32_t number = id_map_get(map, hash);
    return number ? handles->issued.items[number - 1] : NULL;
}

static uint64_t place_hash(const Folder *folder, const char *name)
{
    return id_derive(bytes_hash(bytes_of(folder->path)), bytes_hash(bytes_of(name)));
}

/* Two places with one hash only cost an extra handle. */
static Handle *find_place(const Handles *handles, const Folder *folder, const char *name)
{
    Handle *found = look_up(handles, &handles->by_place, place_hash(folder, name));
    bool same =
        found && strcmp(found->folder->path, folder->path) == 0 && strcmp(found->name, name) == 0;
    return same ? found : NULL;
}

static const Handle *issue(Handles *handles, Folder *folder, const char *name)
{
    Handle *handle = ARENA_NEW(&handles->arena, Handle, 1);
    *handle = (Handle){secret_generate(), folder, arena_string(&handles->arena, bytes_of(name))};
    array_push(&handles->issued, handle);
    uint32_t number = (uint32_t)handles->issued.count;
    id_map_put(&handles->by_key, bytes_hash(bytes_of(handle->key.text)), number);
    id_map_put(&handles->by_place, place_hash(folder, name), number);
    return handle;
}

const Handle *handles_open_workspace(Handles *handles, const char *path, bool create, Error *error)
{
    Buffer inside = {0};
    buffer_format(&inside, "%s/", path);
    Folder folder;
    bool ok = (!create || file_make_folders(buffer_string(&inside), error)) &&
              folder_open(&folder, path, error);
    buffer_free(&inside);
    if (!ok)
        return NULL;
    folder_mark_served(&folder);

    Handle *known = find_place(handles, &folder, "");
    if (!known)
        return issue(handles, arena_copy(&handles->arena, &folder, sizeof folder), "");

    /* The folder at that path may have been deleted and made again since. */
    folder_close(known->folder);
    *known->folder = folder;
    return known;
}

const Handle *handles_name_file(Handles *handles, const Handle *workspace, const char *name,
                                Error *error)
{
    if (!folder_check_name(name, error))
        return NULL;
    const Handle *known = find_place(handles, workspace->folder, name);
    return known ? known : issue(handles, workspace->folder, name);
}

const Handle *handles_find(const Handles *handles, const char *key)
{
    const Handle *found = look_up(handles, &handles->by_key, bytes_hash(bytes_of(key)));
    return found && secret_matches(&found->key, key) ? found : NULL;
}

void handles_free(Handles *handles)
{
    for (size_t i = 0; i < handles->issued.count; i++)
        if (!*handles->issued.items[i]->name)
            folder_close(handles->issued.items[i]->folder);
    array_free(&handles->issued);
    id_map_free(&handles->by_key);
    id_map_free(&handles->by_place);
    arena_free(&handles->arena);
}
