#include "native/staged_import.h"

#include "base/text/path.h"
#include "native/fs/disk_source.h"
#include "native/isolated_import.h"

/* The disk, with the staged files laid over it. */
typedef struct {
    const Staging *staging;
    FileSource disk;
} Overlay;

/* The root itself is "". */
static const char *name_of(const Staging *staging, const char *path)
{
    const char *rest = path + strlen(staging->root);
    return rest + (*rest == '/');
}

static bool read_file(void *context, const char *path, const char *fence, FileContent *content,
                      Error *error)
{
    const Overlay *overlay = context;
    const char *name = name_of(overlay->staging, path);
    const StagedFile *staged = staging_find(overlay->staging, name);
    if (!staged)
        return overlay->disk.read(overlay->disk.context, path, fence, content, error);
    if (staged->is_removed)
        return error_set(error, "%s: there is no such file", name);
    Buffer copy = {0};
    buffer_append(&copy, staged->content.data, staged->content.size);
    *content = file_content_on_heap(copy.data, copy.size);
    return true;
}

typedef struct {
    const Staging *staging;
    const char *prefix; /* the folder's name and a '/', or "" */
    FolderVisitor *visit;
    void *visitor_context;
    IdMap is_visited;
    Arena arena;
} Visit;

static void visit_once(Visit *visit, Bytes name, bool is_folder)
{
    if (!id_map_get(&visit->is_visited, bytes_hash(name)))
        visit->visit(visit->visitor_context, name, is_folder);
    id_map_put(&visit->is_visited, bytes_hash(name), 1);
}

static void visit_unless_staged(void *context, Bytes name, bool is_folder)
{
    Visit *visit = context;
    const char *whole = arena_format(&visit->arena, "%s%.*s", visit->prefix, BYTES_ARGUMENTS(name));
    if (!staging_find(visit->staging, whole))
        visit_once(visit, name, is_folder);
}

static void list_folder(void *context, const char *path, FolderVisitor *visitor,
                        void *visitor_context)
{
    const Overlay *overlay = context;
    const char *folder = name_of(overlay->staging, path);
    Visit visit = {overlay->staging, "", visitor, visitor_context};
    if (*folder)
        visit.prefix = arena_format(&visit.arena, "%s/", folder);
    overlay->disk.list(overlay->disk.context, path, visit_unless_staged, &visit);
    for (size_t i = 0; i < overlay->staging->files.count; i++) {
        const StagedFile *file = &overlay->staging->files.items[i];
        if (file->is_removed || !bytes_starts_with(bytes_of(file->name), visit.prefix))
            continue;
        Bytes rest = bytes_of(file->name + strlen(visit.prefix));
        Bytes first_part = bytes_take_until(&rest, '/');
        visit_once(&visit, first_part, rest.size > 0);
    }
    id_map_free(&visit.is_visited);
    arena_free(&visit.arena);
}

bool staged_import(const Staging *staging, const char *name, Bytes hints, ImportedModel *out,
                   Error *error)
{
    if (!folder_check_name(name, error))
        return false;
    Arena arena = {0};
    Overlay overlay = {staging, disk_source(staging->root)};
    FileSource source = {&overlay, staging->root, read_file, list_folder};
    const char *path = arena_format(&arena, "%s/%s", staging->root, name);
    bool ok = import_model_isolated(path, source, hints, out, error);
    for (uint32_t i = 0; ok && i < out->file_count; i++)
        out->files[i] = name_of(staging, out->files[i]);
    arena_free(&arena);
    return ok;
}
