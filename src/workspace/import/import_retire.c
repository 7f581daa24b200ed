#include "workspace/import/import_retire.h"

#include "base/text/path.h"
#include "io/commit/commit.h"
#include "workspace/filing/folders.h"
#include "workspace/filing/trash.h"
#include "workspace/sidecar/links.h"

/* The file that the new version has for the same reference, or NULL. */
static const char *find_successor(const Catalog *catalog, const Asset *old, const Asset *image,
                                  const ImportedModel *newer)
{
    for (const Link *link = old->links.items; link < old->links.items + old->links.count; link++) {
        const char *file = link_file(catalog, link);
        for (uint32_t i = 0; file && strcmp(file, image->source) == 0 && i < newer->link_count; i++)
            if (newer->links[i].file && strcmp(newer->links[i].name, link->name) == 0)
                return newer->files[newer->links[i].file];
    }
    return NULL;
}

static void keep_image(Task *task, const Asset *image, const char *successor, IdMap *leaving)
{
    Listing *listing = &task_catalog(task)->listing;
    if (!successor ||
        listing_find(listing, arena_format(&task->arena, "%s" SIDECAR_SUFFIX, successor))) {
        successor = listing_new_name(
            listing, bytes_of(folders_standard(ASSET_IMAGE)), path_stem(image->source),
            arena_format(&task->arena, ".%s", path_extension(image->source)), &task->arena);
        commit_move(task, image->source, successor);
        id_map_remove(leaving, name_hash(image->source));
    }
    commit_move(task, image->file.name, arena_format(&task->arena, "%s" SIDECAR_SUFFIX, successor));
    id_map_remove(leaving, name_hash(image->file.name));
}

void import_retire(Task *task, const Asset *old, const ImportedModel *newer)
{
    const Catalog *catalog = task_catalog(task);
    FileNames files = trash_list_asset(catalog, old);
    IdMap leaving = {0};
    for (size_t i = 0; i < files.count; i++)
        id_map_put(&leaving, name_hash(files.items[i]), 1);

    /* An image has a sidecar only once something has referred to it. */
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const Asset *image = catalog->assets.items[i];
        if (image != old && image->kind == ASSET_IMAGE && image->file.name &&
            id_map_get(&leaving, name_hash(image->file.name)))
            keep_image(task, image, find_successor(catalog, old, image, newer), &leaving);
    }
    const char *bin = trash_new_folder(task);
    for (size_t i = 0; i < files.count; i++)
        if (id_map_get(&leaving, name_hash(files.items[i])))
            trash_file(task, files.items[i], bin);
    id_map_free(&leaving);
    array_free(&files);
}
