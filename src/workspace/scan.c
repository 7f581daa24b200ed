#include "workspace/scan.h"

#include "base/text/path.h"
#include "io/notice.h"
#include "scene/file/document_read.h"
#include "workspace/dependencies.h"
#include "workspace/loading.h"
#include "workspace/sidecar/sidecar.h"
#include "workspace/source_matching.h"

/* Once for each version of a file, though every scan meets it. */
static void report(Workspace *workspace, const FileEntry *entry, const char *fault)
{
    Id key = id_derive(bytes_hash(bytes_of(entry->name)), bytes_hash(bytes_of(entry->stamp)));
    if (!id_map_get(&workspace->catalog.reported, key))
        notice_send(workspace->tasks, NOTICE_WARNING, "%s was skipped: %s", entry->name, fault);
    id_map_put(&workspace->catalog.reported, key, 1);
}

static void take_text(Asker asker, Answer *answer)
{
    ScannedFile *file = asker.subject;
    file->was_read = answer->outcome == OUTCOME_OK;
    if (file->was_read) {
        file->text = (Bytes){arena_copy(&asker.task->arena, answer->bytes.data, answer->bytes.size),
                             answer->bytes.size};
        file->entry.stamp = arena_string(&asker.task->arena, bytes_of(answer->stamp));
    } else if (answer->outcome != OUTCOME_MISSING) {
        report(workspace_of(asker.tasks), &file->entry, answer->message);
    }
}

static bool is_ours(const char *name)
{
    return name_is_visible(name) &&
           (path_has_extension(name, "ffprefab") || path_has_extension(name, "ffmaterial") ||
            path_has_extension(name, "ffasset"));
}

/* Notes which assets still have the file that they had, and lists those by entry. */
static bool *find_unchanged(Catalog *catalog, Arena *arena)
{
    const Listing *listing = &catalog->listing;
    bool *is_unchanged = ARENA_NEW(arena, bool, listing->entries.count);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        Asset *asset = catalog->assets.items[i];
        const FileEntry *entry = asset->file.name ? listing_find(listing, asset->file.name) : NULL;
        asset->was_seen = entry && strcmp(entry->stamp, asset->file.stamp) == 0;
        if (asset->was_seen)
            is_unchanged[entry - listing->entries.items] = true;
    }
    return is_unchanged;
}

void scan_read(Task *task)
{
    Workspace *workspace = workspace_of(task->tasks);
    const Listing *listing = &workspace->catalog.listing;
    size_t first = workspace->scan.is_partial ? workspace->catalog.scanned_count : 0;
    const bool *is_unchanged = first ? NULL : find_unchanged(&workspace->catalog, &task->arena);
    workspace->catalog.scanned_count = 0;

    workspace->scan = (Scan){ARENA_NEW(&task->arena, ScannedFile, listing->entries.count - first),
                             .first_entry = first};
    for (size_t i = first; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if ((is_unchanged && is_unchanged[i]) || !is_ours(entry->name))
            continue;
        ScannedFile *file = &workspace->scan.files[workspace->scan.count++];
        file->entry = *entry;
        task_ask(task, (Request){REQUEST_READ, entry->name}, take_text, file);
    }
}

static DocumentKind document_kind(AssetKind kind)
{
    return kind == ASSET_PREFAB ? DOCUMENT_PREFAB : DOCUMENT_MATERIAL;
}

/* A variant's root has its name among its overrides. */
static Pooled title_of(const Document *document)
{
    Record record;
    for (Bytes rest = buffer_bytes(&document->records); record_list_next(&rest, &record);) {
        if (record.id != document->id)
            continue;
        if (record_has(&record, COMPONENT_NAME))
            return record.values.inherited.name.text;
        if (record_has(&record, COMPONENT_OVERRIDES) &&
            record.values.overrides.fields[COMPONENT_NAME])
            return record.values.overrides.values.name.text;
    }
    return (Pooled){0};
}

void scan_install(Workspace *workspace, Asset *asset)
{
    Document document;
    Error error;
    if (document_read(buffer_bytes(&asset->file.text), document_kind(asset->kind),
                      &workspace->scene->pool, &document, &error) &&
        document_install(workspace->scene, &document, &error)) {
        asset->file.unknown_keys = document.unknown_keys;
        asset->title = title_of(&document);
    }
    buffer_free(&document.records);
}

static bool check_unclaimed(const Asset *asset, bool is_document, Error *error)
{
    if (asset && (asset->was_seen || asset_is_document(asset) != is_document))
        return error_set(error, "it has the same id as %s",
                         asset->file.name ? asset->file.name : asset->source);
    return true;
}

static bool take_version(Workspace *workspace, Asset *asset, const ScannedFile *file,
                         const Document *document, Error *error)
{
    DocumentVersion version = {file->entry.name, file->entry.stamp, file->text, document};
    if (bytes_equal(file->text, buffer_bytes(&asset->file.text))) {
        known_file_set(&asset->file, version.name, version.stamp, version.text);
    } else if (workspace->scan.spares_edits && workspace_has_unsaved(workspace, asset->id)) {
        known_file_set(&asset->file, version.name, "", buffer_bytes(&asset->file.text));
    } else {
        if (!workspace->client.merge(workspace->client.context, document_kind(asset->kind),
                                     &asset->file, version, error))
            return false;
        asset->title = title_of(document);
    }
    return true;
}

static bool reconcile_document(Workspace *workspace, const ScannedFile *file, Error *error)
{
    AssetKind kind =
        path_has_extension(file->entry.name, "ffprefab") ? ASSET_PREFAB : ASSET_MATERIAL;
    Document document;
    if (!document_read(file->text, document_kind(kind), &workspace->scene->pool, &document, error))
        return false;
    Asset *asset = catalog_find(&workspace->catalog, document.id);
    bool ok = check_unclaimed(asset, true, error);
    if (ok) {
        asset = asset ? asset : catalog_add(&workspace->catalog, document.id, kind);
        ok = asset->was_seen = take_version(workspace, asset, file, &document, error);
    }
    buffer_free(&document.records);
    return ok;
}

static bool reconcile_sidecar(Workspace *workspace, Task *task, const ScannedFile *file,
                              Error *error)
{
    Sidecar sidecar;
    if (!sidecar_read(file->text, &task->arena, &sidecar, error))
        return false;
    Asset *asset = catalog_find(&workspace->catalog, sidecar.id);
    if (workspace->scan.first_entry && asset && asset->file.name &&
        strcmp(asset->file.name, file->entry.name) == 0)
        return true; /* it was written from here */
    if (!check_unclaimed(asset, false, error))
        return error_set(error, "%s; delete it, and the copy gets an id of its own",
                         error->message);

    asset = asset ? asset : catalog_add(&workspace->catalog, sidecar.id, ASSET_MODEL);
    asset->was_seen = true;
    known_file_set(&asset->file, file->entry.name, file->entry.stamp, file->text);
    for (size_t i = 0; i < json_length(sidecar.provides); i++)
        catalog_note_provided(&workspace->catalog, asset, sidecar_provided_id(&sidecar, i));
    return true;
}

/* A document whose file has become unreadable stays as it was. A file that is gone is merged as an
 * empty one, so its document goes too, unless that conflicts with unsaved edits. */
static void drop_lost_documents(Workspace *workspace, const IdMap *unreadable)
{
    for (size_t i = 0; i < workspace->catalog.assets.count; i++) {
        Asset *asset = workspace->catalog.assets.items[i];
        if (!asset_is_document(asset) || asset->was_seen || !asset->file.name)
            continue;
        asset->was_seen = id_map_get(unreadable, bytes_hash(bytes_of(asset->file.name)));
        if (!asset->was_seen &&
            !(workspace->scan.spares_edits && workspace_has_unsaved(workspace, asset->id)))
            workspace->client.merge(
                workspace->client.context, document_kind(asset->kind), &asset->file,
                (DocumentVersion){.content = &(Document){asset->id}}, &(Error){0});
    }
}

static bool reconcile_file(Task *task, const ScannedFile *file)
{
    Error error;
    if (!file->was_read)
        return false;
    bool ok = path_has_extension(file->entry.name, "ffasset")
                  ? reconcile_sidecar(workspace_of(task->tasks), task, file, &error)
                  : reconcile_document(workspace_of(task->tasks), file, &error);
    if (!ok)
        report(workspace_of(task->tasks), &file->entry, error.message);
    return ok;
}

void scan_reconcile(Task *task)
{
    Workspace *workspace = workspace_of(task->tasks);
    Catalog *catalog = &workspace->catalog;
    size_t first_entry = workspace->scan.first_entry;
    size_t first_asset = first_entry ? catalog->assets.count : 0;
    IdMap unreadable = {0};
    for (size_t i = 0; i < workspace->scan.count; i++)
        if (!reconcile_file(task, &workspace->scan.files[i]))
            id_map_put(&unreadable, bytes_hash(bytes_of(workspace->scan.files[i].entry.name)), 1);
    bool has_strays =
        match_sources(catalog, first_asset, first_entry, &workspace->scene->ids, &task->arena);
    if (!first_entry)
        drop_lost_documents(workspace, &unreadable);
    id_map_free(&unreadable);
    if (!first_entry || has_strays)
        catalog_remove_unseen(catalog, workspace->scene);
    workspace->client.finish_merging(workspace->client.context);
    if (workspace->scan.count && !first_entry)
        want_assets_of_stage(workspace);
    catalog->scanned_count = catalog->listing.entries.count;
    workspace->scan = (Scan){0};
}
