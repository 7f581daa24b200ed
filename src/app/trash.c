#include "app/trash.h"

#include "app/app.h"
#include "base/path.h"
#include "formats/file_types.h"

const char *trash_new_folder(Task *task)
{
    return arena_format(&task->arena, TRASH_FOLDER "%s/",
                        id_format(id_generate(&task->app->scene.ids)).text);
}

void trash_file(Task *task, const char *name, const char *folder)
{
    task_ask(task->app, task,
             (Request){REQUEST_MOVE, name, arena_format(&task->arena, "%s%s", folder, name)}, NULL,
             NULL);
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
