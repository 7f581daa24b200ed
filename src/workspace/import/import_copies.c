#include "workspace/import/import_copies.h"

#include "base/text/path.h"
#include "formats/file_types.h"
#include "io/commit/commit.h"
#include "workspace/filing/folders.h"
#include "workspace/filing/moves.h"
#include "workspace/import/import_retire.h"
#include "workspace/sidecar/links.h"
#include "workspace/sidecar/sidecar.h"

static bool is_namesake(const Asset *asset, const Arrival *arrival)
{
    return asset->file_name_hash == arrival->file_name_hash && asset->file.name &&
           !arrival->is_dropped;
}

void import_want_namesakes(Task *task)
{
    const Importing *importing = task->state;
    const Catalog *catalog = task_catalog(task);

    /* Its sidecar may not describe its parts yet. */
    Asset *old = catalog_find(catalog, importing->wanted.replaced);
    if (old) {
        old->is_wanted |= old->kind == ASSET_MODEL && old->file.name;
        return;
    }
    for (size_t i = 0; i < importing->arrival_count; i++)
        for (size_t a = 0; a < catalog->assets.count; a++)
            catalog->assets.items[a]->is_wanted |=
                is_namesake(catalog->assets.items[a], &importing->arrivals[i]);
}

/* By their bytes: a file may hold more than Firefly reads of it. */
static void compare_with_namesakes(const Catalog *catalog, Arrival *arrival)
{
    for (size_t i = 0; !arrival->is_known && i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (!is_namesake(asset, arrival) || !asset->is_loaded)
            continue;
        arrival->is_known = asset->imported.main_hash == arrival->parsed.main_hash &&
                            asset->imported.side_hash == arrival->parsed.side_hash;
        *(arrival->is_known ? &arrival->asset : &arrival->namesake) = asset->id;
    }
}

ModelParts import_commit_sidecar(Task *task, Asset draft, const Asset *old, const Asset *absorbed,
                                 Warnings *warnings)
{
    draft.parts = sidecar_follow_parts(old ? old : &(Asset){0}, &draft.imported, warnings);
    if (old) {
        draft.id = old->id;
        draft.file = old->file;
        draft.superseded = old->superseded;
        draft.superseded_by_id = old->superseded_by_id;
    }
    ModelParts parts = draft.parts;
    if (!old && workspace_of(task->tasks)->is_scratch)
        draft.parts.outline =
            0; /* the first keys are the default ones, and no later run will ask */
    Buffer text = {0};
    sidecar_write(&draft, absorbed, &text);
    const char *name = arena_format(&task->arena, "%s" SIDECAR_SUFFIX, draft.source);
    const KnownFile *there = absorbed ? &absorbed->file : &draft.file;
    bool is_there = there->name && strcmp(there->name, name) == 0;
    commit_write(task, name, (Bytes){arena_copy(&task->arena, text.data, text.size), text.size},
                 is_there ? there->stamp : EXPECT_ABSENT, NULL);
    if (draft.file.name && strcmp(draft.file.name, name) != 0)
        commit_remove(task, draft.file.name);
    buffer_free(&text);
    return parts;
}

/* How many bytes of their names all of a model's files share, up to a '/'. */
static size_t common_folder_size(const ImportedModel *parsed)
{
    size_t size = (size_t)(path_file_name(parsed->files[0]) - parsed->files[0]);
    for (uint32_t i = 1; i < parsed->file_count; i++)
        while (size && (strncmp(parsed->files[0], parsed->files[i], size) != 0 ||
                        parsed->files[0][size - 1] != '/'))
            size--;
    return size;
}

/* A scan passes over hidden files. */
static char *unhide(char *name)
{
    for (char *hidden = name; (hidden = strstr(hidden, "/.")) != NULL;)
        *++hidden = '_';
    return name;
}

/* A new version is shown where the user has put the old one. */
static const char *folder_for(Task *task, AssetKind kind, const Asset *old)
{
    if (!old)
        return folders_standard(kind);
    Folders folders = folders_index(&task_catalog(task)->listing);
    const char *shown =
        arena_string(&task->arena, bytes_of(folders_shown_parent(&folders, old->source)));
    folders_free(&folders);
    return *shown ? shown : folders_standard(kind);
}

static void copy_file(Task *task, ImportedModel *parsed, uint32_t index, const char *to)
{
    commit_copy(task, ((const Importing *)task->state)->wanted.drop.source, parsed->files[index],
                to);
    parsed->files[index] = arena_string(&parsed->arena, bytes_of(to));
}

static void copy_model(Task *task, ImportedModel *parsed, const Asset *old)
{
    const char *folder =
        listing_new_name(&task_catalog(task)->listing, bytes_of(folder_for(task, ASSET_MODEL, old)),
                         path_stem(parsed->files[0]), "", &task->arena);
    if (!folders_is_in_models(folder))
        commit_write(task, name_join(bytes_of(folder), MODEL_FOLDER_MARKER, &task->arena),
                     bytes_of(""), EXPECT_ABSENT, NULL);
    size_t shared = common_folder_size(parsed);
    for (uint32_t i = 0; i < parsed->file_count; i++) {
        char *to = name_join(bytes_of(folder), parsed->files[i] + shared, &task->arena);
        copy_file(task, parsed, i, i == 0 ? unhide(to) : to);
    }
}

static void copy_picture(Task *task, ImportedModel *parsed, const Asset *old)
{
    const char *from = parsed->files[0];
    if (old && strcmp(path_file_name(old->source), path_file_name(from)) == 0) {
        copy_file(task, parsed, 0, old->source);
        return;
    }
    const char *suffix = arena_format(&task->arena, ".%s", path_extension(from));
    Bytes folder = old ? path_folder(old->source) : bytes_of(folders_standard(ASSET_IMAGE));
    copy_file(task, parsed, 0,
              unhide(listing_new_name(&task_catalog(task)->listing, folder, path_stem(from), suffix,
                                      &task->arena)));

    /* Models that had the old picture get the new one. */
    Moves moves = {0};
    if (old) {
        moves_add(task, &moves, old->source, parsed->files[0]);
        moves_relink(task, &moves);
    }
    moves_free(&moves);
}

static void copy_arrival(Task *task, Arrival *arrival, const Asset *old)
{
    Workspace *workspace = workspace_of(task->tasks);
    ImportedModel *parsed = &arrival->parsed;
    AssetKind kind = import_is_model(arrival->name) ? ASSET_MODEL : ASSET_IMAGE;

    /* A picture may take its old version's name. A model gets a new folder. */
    if (kind == ASSET_MODEL)
        copy_model(task, parsed, old);
    if (old)
        import_retire(task, old, parsed);
    if (kind == ASSET_IMAGE)
        copy_picture(task, parsed, old);

    arrival->asset = old ? old->id : id_generate(&workspace->scene->ids);
    Asset draft = {arrival->asset, kind, .source = (char *)parsed->files[0], .imported = *parsed};
    links_update(&workspace->catalog, &draft, parsed);
    arrival->parts = import_commit_sidecar(task, draft, old, NULL, &parsed->warnings);
    links_free(&draft.links);
}

void import_copy_arrivals(Task *task)
{
    Importing *importing = task->state;
    const Asset *old = catalog_find(task_catalog(task), importing->wanted.replaced);
    if (importing->wanted.replaced && !(old && old->source)) {
        task_fail(task, "the asset to replace is no longer in the workspace");
        return;
    }
    for (size_t i = 0; i < importing->arrival_count; i++) {
        Arrival *arrival = &importing->arrivals[i];
        if (!old)
            compare_with_namesakes(task_catalog(task), arrival);
        if (!arrival->is_dropped && !arrival->is_known)
            copy_arrival(task, arrival, old);
    }
}
