#include "workspace/filing/folders.h"

#include "base/text/path.h"
#include "base/text/text.h"
#include "formats/file_types.h"
#include "io/commit/commit.h"

#define PLACE_HOLDER_PREFIX ".ffplace-"

const char *folders_standard(AssetKind kind)
{
    static const char *const names[] = {[ASSET_PREFAB] = "prefabs",
                                        [ASSET_MATERIAL] = "materials",
                                        [ASSET_MODEL] = "models",
                                        [ASSET_IMAGE] = "textures"};
    return names[kind];
}

const char *folders_place_holder(const char *folder, Id document, Arena *arena)
{
    return arena_format(arena, "%s/" PLACE_HOLDER_PREFIX "%s", folder, id_format(document).text);
}

Id folders_held_document(const char *name)
{
    Bytes leaf = bytes_of(path_file_name(name));
    Id id = 0;
    return bytes_starts_with(leaf, PLACE_HOLDER_PREFIX) &&
                   id_parse(bytes_skip(leaf, strlen(PLACE_HOLDER_PREFIX)), &id)
               ? id
               : 0;
}

static ListedFolder *find(const Folders *folders, Bytes name)
{
    uint32_t number = id_map_get(&folders->number_by_name, bytes_hash(name));
    return number ? &folders->all.items[number - 1] : NULL;
}

static ListedFolder *find_or_add(Folders *folders, Bytes name)
{
    ListedFolder *found = find(folders, name);
    if (found)
        return found;
    array_push(&folders->all, (ListedFolder){arena_string(&folders->arena, name)});
    id_map_put(&folders->number_by_name, bytes_hash(name), (uint32_t)folders->all.count);
    return &array_last(&folders->all);
}

static bool is_document(const char *name)
{
    return path_has_extension(name, "ffscene") || path_has_extension(name, "ffprefab") ||
           path_has_extension(name, "ffmaterial");
}

static void add_file(Folders *folders, const char *name)
{
    const char *leaf = path_file_name(name);
    bool is_visible = leaf[0] != '.';
    bool is_marker = strcmp(leaf, FOLDER_MARKER) == 0;
    bool is_model = is_visible && import_is_model(name);
    bool is_users = is_marker || (is_visible && is_document(name));
    ListedFolder *folder = NULL;
    for (Bytes at = {0}; (at = name_next_folder(name, at)).size;) {
        folder = find_or_add(folders, at);
        folder->model_count += is_model;
        folder->has_documents |= is_users;
        folder->has_items |= is_model || is_users || (is_visible && import_is_image(name));
    }
    if (!folder)
        return;
    folder->is_marked |= is_marker;
    folder->is_marked_as_models |= strcmp(leaf, MODEL_FOLDER_MARKER) == 0;
    if (folders_held_document(name))
        id_map_put(&folders->number_by_held_document, folders_held_document(name),
                   (uint32_t)(folder - folders->all.items) + 1);
}

static bool lies_in_hidden_folder(const char *name)
{
    const char *hidden = name[0] == '.' ? name : strstr(name, "/.");
    return hidden && strchr(hidden + 1, '/');
}

Folders folders_index(const Listing *listing)
{
    Folders folders = {0};
    for (size_t i = 0; i < listing->entries.count; i++)
        if (!lies_in_hidden_folder(listing->entries.items[i].name))
            add_file(&folders, listing->entries.items[i].name);
    return folders;
}

void folders_free(Folders *folders)
{
    arena_free(&folders->arena);
    array_free(&folders->all);
    id_map_free(&folders->number_by_name);
    id_map_free(&folders->number_by_held_document);
}

static bool is_standard(const ListedFolder *folder)
{
    for (AssetKind kind = ASSET_PREFAB; kind <= ASSET_IMAGE; kind++)
        if (strcmp(folder->name, folders_standard(kind)) == 0)
            return !folder->is_marked;
    return false;
}

bool folders_is_in_models(const char *name)
{
    return text_equal_ignoring_case(path_folder(name), bytes_of(folders_standard(ASSET_MODEL)));
}

static bool is_one_models(const ListedFolder *folder)
{
    return folder->model_count == 1 && !folder->has_documents &&
           (folder->is_marked_as_models || folders_is_in_models(folder->name));
}

bool folders_is_one_models(const Folders *folders, const char *name)
{
    const ListedFolder *folder = find(folders, bytes_of(name));
    return folder && is_one_models(folder);
}

const char *folders_model_folder(const Folders *folders, const char *name)
{
    for (Bytes at = {0}; (at = name_next_folder(name, at)).size;) {
        const ListedFolder *folder = find(folders, at);
        if (folder && is_one_models(folder))
            return folder->name;
    }
    return NULL;
}

bool folders_is_shown(const Folders *folders, const char *name)
{
    const ListedFolder *folder = find(folders, bytes_of(name));
    return folder && folder->has_items && !is_standard(folder) && !is_one_models(folder) &&
           !folders_model_folder(folders, name);
}

const char *folders_shown_parent(const Folders *folders, const char *name)
{
    const char *parent = "";
    for (Bytes at = {0}; (at = name_next_folder(name, at)).size;) {
        const ListedFolder *folder = find(folders, at);
        if (!folder || is_one_models(folder))
            break;
        parent = is_standard(folder) ? parent : folder->name;
    }
    return parent;
}

const char *folders_place_of(const Folders *folders, Id document)
{
    uint32_t number = id_map_get(&folders->number_by_held_document, document);
    return number ? folders->all.items[number - 1].name : NULL;
}

char *folders_name_document(Task *task, const Folders *folders, Id document)
{
    Workspace *workspace = workspace_of(task->tasks);
    Entity root = world_find(&workspace->scene->world, document);
    bool is_prefab = is_object(&workspace->scene->world, root);
    const char *folder = folders_place_of(folders, document);
    if (folder)
        commit_remove(task, folders_place_holder(folder, document, &task->arena));
    else
        folder = folders_standard(is_prefab ? ASSET_PREFAB : ASSET_MATERIAL);
    return listing_new_name(&workspace->catalog.listing, bytes_of(folder),
                            bytes_of(scene_name(workspace->scene, root)),
                            is_prefab ? ".ffprefab" : ".ffmaterial", &task->arena);
}
