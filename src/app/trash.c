#include "app/trash.h"

#include "app/app.h"
#include "app/commit.h"
#include "base/path.h"
#include "formats/file_types.h"

const char *trash_new_folder(Task *task)
{
    return arena_format(&task->arena, TRASH_FOLDER "%s/",
                        id_format(id_generate(&task->app->scene.ids)).text);
}

void trash_file(Task *task, const char *name, const char *folder)
{
    commit_move(task, name, arena_format(&task->arena, "%s%s", folder, name));
}

/* The folder that an import made for this model, with its '/', if nothing else of the user's is in
 * it. Otherwise NULL. */
static const char *own_folder(const Catalog *catalog, const Asset *asset, Arena *arena)
{
    const char *inner = bytes_starts_with(bytes_of(asset->source), "models/")
                            ? strchr(asset->source + strlen("models/"), '/')
                            : NULL;
    if (!inner || asset->kind != ASSET_MODEL)
        return NULL;
    const char *folder =
        arena_format(arena, "%.*s", (int)(inner + 1 - asset->source), asset->source);
    for (size_t i = 0; i < catalog->listing.entries.count; i++) {
        const char *name = catalog->listing.entries.items[i].name;
        bool is_its_sidecar = asset->file.name && strcmp(name, asset->file.name) == 0;
        bool is_in_use =
            import_is_model(name) || bytes_starts_with(bytes_of(path_extension(name)), "ff");
        if (bytes_starts_with(bytes_of(name), folder) && is_in_use && !is_its_sidecar &&
            strcmp(name, asset->source) != 0)
            return NULL;
    }
    return folder;
}

void trash_asset(Task *task, const Asset *asset, const char *folder)
{
    const Catalog *catalog = &task->app->catalog;
    const char *whole = own_folder(catalog, asset, &task->arena);
    for (size_t i = 0; i < catalog->listing.entries.count; i++) {
        const char *name = catalog->listing.entries.items[i].name;
        if ((whole && bytes_starts_with(bytes_of(name), whole)) ||
            strcmp(name, asset->source) == 0 ||
            (asset->file.name && strcmp(name, asset->file.name) == 0))
            trash_file(task, name, folder);
    }
}

const char *trash_original_name(const char *name)
{
    const char *slash = bytes_starts_with(bytes_of(name), TRASH_FOLDER)
                            ? strchr(name + strlen(TRASH_FOLDER), '/')
                            : NULL;
    return slash ? slash + 1 : NULL;
}

void trash_restore(Task *task, const char *name)
{
    const Listing *listing = &task->app->catalog.listing;
    if (!trash_original_name(name) || !listing_find(listing, name)) {
        task_fail(task, "%s is not in the trash", name);
        return;
    }

    size_t folder_size = (size_t)(trash_original_name(name) - name);
    ARRAY(const char *) deleted = {0};
    for (size_t i = 0; i < listing->entries.count; i++) {
        const char *other = listing->entries.items[i].name;
        if (strncmp(other, name, folder_size) != 0)
            continue;
        if (listing_find(listing, other + folder_size))
            task_fail(task, "%s exists again; rename it first", other + folder_size);
        array_push(&deleted, other);
    }
    for (size_t i = 0; !task->has_failed && i < deleted.count; i++)
        task_ask(task->app, task,
                 (Request){REQUEST_MOVE, deleted.items[i], deleted.items[i] + folder_size}, NULL,
                 NULL);
    array_free(&deleted);
}

void trash_empty(Task *task)
{
    const Listing *listing = &task->app->catalog.listing;
    for (size_t i = 0; i < listing->entries.count; i++)
        if (trash_original_name(listing->entries.items[i].name))
            task_ask(task->app, task, (Request){REQUEST_REMOVE, listing->entries.items[i].name},
                     NULL, NULL);
}
