#include "workspace/thumbnail_cache.h"

#define THUMBNAIL_FOLDER ".firefly/thumbnails/"

/* A model's sidecar counts too: it changes when a file that the model lacked is supplied. */
const char *thumbnail_cache_name(const Listing *listing, const FileEntry *file, Arena *arena)
{
    const FileEntry *sidecar =
        listing_find(listing, arena_format(arena, "%s" SIDECAR_SUFFIX, file->name));
    Id version = id_derive(bytes_hash(bytes_of(file->stamp)),
                           bytes_hash(bytes_of(sidecar ? sidecar->stamp : "")));
    return arena_format(arena, THUMBNAIL_FOLDER "%s.png", id_format(version).text);
}

void thumbnail_cache_prune(Task *task)
{
    const Listing *listing = &task_catalog(task)->listing;
    const FileEntry *entries = listing->entries.items;
    bool *is_current = ARENA_NEW(&task->arena, bool, listing->entries.count);
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FileEntry *picture =
            listing_find(listing, thumbnail_cache_name(listing, &entries[i], &task->arena));
        if (picture)
            is_current[picture - entries] = true;
    }
    for (size_t i = 0; i < listing->entries.count; i++)
        if (!is_current[i] && bytes_starts_with(bytes_of(entries[i].name), THUMBNAIL_FOLDER))
            task_ask(task, (Request){REQUEST_REMOVE, entries[i].name}, task_ignore_answer, NULL);
}
