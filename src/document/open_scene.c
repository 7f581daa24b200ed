#include "document/open_scene.h"

bool open_scene_is_unsaved(const OpenScene *open)
{
    return history_state(open->history) != open->saved_state;
}

bool open_scene_has_unsaved(const OpenScene *open, Id document)
{
    return id_map_get(&open->is_unsaved, document) != 0;
}

void open_scene_mark_unsaved(OpenScene *open, Id document)
{
    if (!open_scene_has_unsaved(open, document))
        array_push(&open->unsaved, document);
    id_map_put(&open->is_unsaved, document, 1);
}

KnownFile *open_scene_file_of(OpenScene *open, Id document)
{
    Asset *asset = catalog_find(&open->workspace->catalog, document);
    return document == SCENE_DOCUMENT ? &open->file : asset ? &asset->file : NULL;
}

const char *open_scene_name_of(OpenScene *open, Id document)
{
    if (document == SCENE_DOCUMENT)
        return open->file.name ? open->file.name : open->title;
    const KnownFile *file = open_scene_file_of(open, document);
    return file && file->name ? file->name
                              : scene_name(open->scene, world_find(&open->scene->world, document));
}

void open_scene_set_title(OpenScene *open, Bytes title)
{
    char *copy = NEW(char, title.size + 1);
    memcpy(copy, title.data, title.size);
    memory_free(open->title);
    open->title = copy;
}
