#include "app/scan.h"

#include "app/app.h"
#include "app/loading.h"
#include "app/notice.h"
#include "app/pairing.h"
#include "app/sidecar.h"
#include "app/wanting.h"
#include "base/path.h"
#include "scene/document_read.h"

/* Once for each version of a file, though every scan meets it. */
static void report(App *app, const FileEntry *entry, const char *fault)
{
    Id key = id_derive(bytes_hash(bytes_of(entry->name)), bytes_hash(bytes_of(entry->stamp)));
    if (!id_map_get(&app->catalog.reported, key))
        notice_send(app, NOTICE_WARNING, "%s was skipped: %s", entry->name, fault);
    id_map_put(&app->catalog.reported, key, 1);
}

static void take_text(Asker asker, Answer *answer)
{
    ScannedFile *file = asker.subject;
    if (answer->outcome == OUTCOME_OK) {
        file->text = (Bytes){arena_copy(&asker.task->arena, answer->bytes.data, answer->bytes.size),
                             answer->bytes.size};
        file->entry.stamp = arena_string(&asker.task->arena, bytes_of(answer->stamp));
    } else if (answer->outcome != OUTCOME_MISSING) {
        report(asker.app, &file->entry, answer->message);
    }
}

static bool is_ours(const char *name)
{
    return name_is_visible(name) &&
           (path_has_extension(name, "ffprefab") || path_has_extension(name, "ffmaterial") ||
            path_has_extension(name, "ffasset"));
}

void scan_read(Task *task)
{
    App *app = task->app;
    const Listing *listing = &app->catalog.listing;
    bool *is_unchanged = ARENA_NEW(&task->arena, bool, listing->entries.count);
    for (size_t i = 0; i < app->catalog.assets.count; i++) {
        Asset *asset = app->catalog.assets.items[i];
        const FileEntry *entry = asset->file.name ? listing_find(listing, asset->file.name) : NULL;
        asset->was_seen = entry && strcmp(entry->stamp, asset->file.stamp) == 0;
        if (asset->was_seen)
            is_unchanged[entry - listing->entries.items] = true;
    }

    app->scan = (Scan){ARENA_NEW(&task->arena, ScannedFile, listing->entries.count)};
    for (size_t i = 0; i < listing->entries.count; i++) {
        const FileEntry *entry = &listing->entries.items[i];
        if (is_unchanged[i] || !is_ours(entry->name))
            continue;
        ScannedFile *file = &app->scan.files[app->scan.count++];
        file->entry = *entry;
        task_ask(app, task, (Request){REQUEST_READ, entry->name}, take_text, file);
    }
}

static bool read_document(App *app, Bytes text, AssetKind kind, Document *document, Error *error)
{
    return document_read(text, kind == ASSET_PREFAB ? DOCUMENT_PREFAB : DOCUMENT_MATERIAL,
                         &app->scene.pool, document, error);
}

static bool install(App *app, Asset *asset, const Document *document, Error *error)
{
    Scene *scene = &app->scene;
    history_settle(&app->history);
    if (!document_install(scene, document, error))
        return false;
    asset->file.unknown_keys = document->unknown_keys;

    /* A variant's root has its name among its overrides. */
    Entity root = world_find(&scene->world, asset->id);
    const Overrides *overrides = overrides_get(&scene->world, root);
    const Name *name =
        overrides ? &overrides->values.name : world_get(&scene->world, root, COMPONENT_NAME);
    asset->title = name ? name->text : (Pooled){0};
    return true;
}

void scan_install(App *app, Asset *asset)
{
    Document document;
    Error error;
    if (read_document(app, buffer_bytes(&asset->file.text), asset->kind, &document, &error))
        install(app, asset, &document, &error);
    buffer_free(&document.records);
}

static bool check_unclaimed(const Asset *asset, bool is_document, Error *error)
{
    if (asset && (asset->was_seen || asset_is_document(asset) != is_document))
        return error_set(error, "it has the same id as %s",
                         asset->file.name ? asset->file.name : asset->source);
    return true;
}

static bool reconcile_document(App *app, const ScannedFile *file, Error *error)
{
    AssetKind kind =
        path_has_extension(file->entry.name, "ffprefab") ? ASSET_PREFAB : ASSET_MATERIAL;
    Document document;
    if (!read_document(app, file->text, kind, &document, error))
        return false;

    Asset *asset = catalog_find(&app->catalog, document.id);
    bool ok = check_unclaimed(asset, true, error);
    if (ok) {
        asset = asset ? asset : catalog_add(&app->catalog, document.id, kind);
        bool is_same = bytes_equal(file->text, buffer_bytes(&asset->file.text));
        if (is_same || !app_has_unsaved(app, asset->id)) {
            ok = is_same || install(app, asset, &document, error);
            known_file_set(&asset->file, file->entry.name, file->entry.stamp, file->text);
        } else {
            /* The user's edits stay. The file stays unknown to us, so Save will ask. */
            known_file_set(&asset->file, file->entry.name, "", buffer_bytes(&asset->file.text));
        }
        asset->was_seen = ok;
    }
    buffer_free(&document.records);
    return ok;
}

static bool reconcile_sidecar(App *app, Task *task, const ScannedFile *file, Error *error)
{
    Sidecar sidecar;
    if (!sidecar_read(file->text, &task->arena, &sidecar, error))
        return false;
    Asset *asset = catalog_find(&app->catalog, sidecar.id);
    if (!check_unclaimed(asset, false, error))
        return error_set(error, "%s; delete it, and the copy gets an id of its own",
                         error->message);

    asset = asset ? asset : catalog_add(&app->catalog, sidecar.id, ASSET_MODEL);
    asset->was_seen = true;
    known_file_set(&asset->file, file->entry.name, file->entry.stamp, file->text);
    for (size_t i = 0; i < json_length(sidecar.provides); i++)
        catalog_note_provided(&app->catalog, asset, sidecar_provided_id(&sidecar, i));
    return true;
}

/* A document whose file is gone goes too, unless it has unsaved edits. One whose file has become
 * unreadable stays as it was. */
static void drop_lost_documents(App *app)
{
    for (size_t i = 0; i < app->catalog.assets.count; i++) {
        Asset *asset = app->catalog.assets.items[i];
        if (!asset_is_document(asset) || asset->was_seen)
            continue;
        Entity root = world_find(&app->scene.world, asset->id);
        asset->was_seen =
            root && asset->file.name && listing_find(&app->catalog.listing, asset->file.name);
        if (root && !asset->was_seen && !app_has_unsaved(app, asset->id)) {
            history_settle(&app->history);
            scene_clear_document(&app->scene, asset->id);
            Asset *model = catalog_find_provider(&app->catalog, asset->id);
            if (model)
                model->attempted = 0; /* its own version of the material returns */
        }
    }
}

void scan_reconcile(Task *task)
{
    App *app = task->app;
    for (size_t i = 0; i < app->scan.count; i++) {
        const ScannedFile *file = &app->scan.files[i];
        Error error;
        bool is_sidecar = path_has_extension(file->entry.name, "ffasset");
        if (file->text.data && !(is_sidecar ? reconcile_sidecar(app, task, file, &error)
                                            : reconcile_document(app, file, &error)))
            report(app, &file->entry, error.message);
    }
    pair_sources(&app->catalog, &app->scene.ids, &task->arena);
    drop_lost_documents(app);
    catalog_remove_unseen(&app->catalog, &app->scene);
    scene_update(&app->scene);
    if (app->scan.count)
        want_assets_of_stage(app);
    app->scan = (Scan){0};
}
