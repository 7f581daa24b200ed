#include "workspace/loading.h"
#include "workspace/dependencies.h"

#include "base/text/path.h"
#include "edit/objects.h"
#include "io/notice.h"
#include "workspace/model_materials.h"
#include "workspace/sidecar/links.h"
#include "workspace/sidecar/sidecar.h"
#include "workspace/sidecar/superseded.h"
#include "workspace/texture_budget.h"

typedef struct {
    Id asset, image;
} Decoding;

static void take_pixels(Asker asker, Answer *answer)
{
    Workspace *workspace = workspace_of(asker.tasks);
    const Decoding *decoding = asker.subject;
    Asset *asset = catalog_find(&workspace->catalog, decoding->asset);
    if (!asset || !asset->is_loaded || asker.is_cancelled)
        return;
    if (answer->outcome != OUTCOME_OK) {
        notice_send(workspace->tasks, NOTICE_WARNING, "%s", answer->message);
        return;
    }
    texture_budget_admit(workspace, decoding->image, answer->pixels);
    answer->pixels = (Pixels){0};
}

/* Has the installation's images decoded, and those that its edited materials use loaded. */
static void load_looks(Task *task, const Asset *asset, const InstalledModel *installed)
{
    Workspace *workspace = workspace_of(task->tasks);
    const World *world = &workspace->scene->world;
    for (size_t i = 0; i < installed->materials.count; i++)
        if (!world_has(world, world_find(world, installed->materials.items[i]), COMPONENT_IMPORTED))
            want_asset(workspace, installed->materials.items[i]);
    uint32_t side = installed->images.count ? texture_budget_side(workspace) : 0;
    for (size_t i = 0; workspace->decodes_images && i < installed->images.count; i++) {
        const ModelImage *image = &asset->imported.model.images[i];
        Decoding decoding = {asset->id, installed->images.items[i]};
        task_ask(task,
                 (Request){REQUEST_DECODE, image->name, .offset = side, .image = image->encoded},
                 take_pixels, arena_copy(&task->arena, &decoding, sizeof decoding));
    }
}

typedef struct {
    Asset *asset;
    const char *name;
    Bytes text;
} SidecarWrite;

static void note_sidecar(Asker asker, Answer *answer)
{
    const SidecarWrite *write = asker.subject;
    Asset *asset = write->asset;
    if (answer->outcome != OUTCOME_OK) {
        /* Without a sidecar its id would be forgotten, so nothing may come to refer to it. Whatever
         * next wants it loads it again, and with that tries the sidecar again. */
        if (!asset->file.name) {
            task_fail(asker.task, "%s", answer->message);
            asset->is_wanted = false;
            asset->attempted = 0;
        }
        return;
    }
    if (asset->file.name && strcmp(asset->file.name, write->name) != 0)
        task_ask(asker.task, (Request){REQUEST_REMOVE, asset->file.name}, task_ignore_answer, NULL);
    sidecar_note_written(asset, write->name, answer->stamp, write->text);
}

/* A script that only reads a workspace of release 0.1 leaves it as it is. */
static bool is_sidecar_due(const Workspace *workspace, const Asset *asset, const Json *sidecar)
{
    return workspace->tasks->is_interactive || workspace_open_files(workspace).is_unsaved ||
           json_get(sidecar, "parts") ||
           json_number_or(json_get(sidecar, "size"), 0) != (double)asset->imported.main_size;
}

static void update_sidecar(Task *task, Asset *asset, const Json *sidecar)
{
    Workspace *workspace = workspace_of(task->tasks);
    Buffer text = {0};
    sidecar_write(asset, NULL, &text);

    SidecarWrite *write = ARENA_NEW(&task->arena, SidecarWrite, 1);
    *write = (SidecarWrite){asset,
                            arena_format(&task->arena, "%s" SIDECAR_SUFFIX, asset->source),
                            {arena_copy(&task->arena, text.data, text.size), text.size}};
    bool is_in_place = asset->file.name && strcmp(asset->file.name, write->name) == 0;
    bool is_due = is_sidecar_due(workspace, asset, sidecar);
    if (!is_in_place || (is_due && !bytes_equal(write->text, buffer_bytes(&asset->file.text))))
        task_ask(task,
                 (Request){REQUEST_WRITE, write->name,
                           .expected = is_in_place ? asset->file.stamp : EXPECT_ABSENT,
                           .bytes = write->text},
                 note_sidecar, write);
    buffer_free(&text);
}

static void note_provided(Catalog *catalog, const Asset *asset, const IdArray *ids)
{
    for (size_t i = 0; i < ids->count; i++)
        catalog_note_provided(catalog, asset, ids->items[i]);
}

/* A page takes a large model in turns. Each turn has costs that grow with the scene, so there are
 * at most so many. */
static void install_nodes(Workspace *workspace, Asset *asset, bool is_at_once)
{
    enum { NODES_IN_A_TURN = 6000, MOST_TURNS = 32 };
    const Model *model = &asset->imported.model;
    uint32_t count = MAX(NODES_IN_A_TURN, model->node_count / MOST_TURNS);
    model_install_nodes(workspace->scene, asset->id, model, &asset->installed,
                        is_at_once || !workspace->tasks->is_interactive ? model->node_count
                                                                        : count);
}

static void install(Task *task, Asset *asset, bool is_update, bool has_fresh_sidecar,
                    Warnings *doubts)
{
    Workspace *workspace = workspace_of(task->tasks);
    Arena arena = {0};
    bool needs_sidecar = !has_fresh_sidecar || is_update || asset->superseded.count;
    const Json *sidecar = needs_sidecar ? sidecar_parse(asset, &arena) : NULL;
    const char *name = arena_string(&arena, path_stem(asset->source));
    model_install(workspace->scene,
                  &(ModelInstallDesc){asset->id, name, &asset->imported.model, &asset->parts},
                  &asset->installed);
    catalog_begin_prefab(workspace->scene, asset);
    /* Members that outlast an update keep their tags, so their sources must never be missing. */
    install_nodes(workspace, asset, is_update);
    superseded_install(workspace->scene, asset, json_get(sidecar, "superseded"), name, doubts);
    note_provided(&workspace->catalog, asset, &asset->installed.meshes);
    note_provided(&workspace->catalog, asset, &asset->installed.materials);
    note_provided(&workspace->catalog, asset, &asset->installed.images);
    if (needs_sidecar)
        update_sidecar(task, asset, sidecar);
    workspace->catalog.revision++;
    arena_free(&arena);
}

void loading_adopt(Task *task, Asset *asset, ImportedModel *imported, ModelParts *known,
                   Pixels *picture)
{
    Workspace *workspace = workspace_of(task->tasks);
    bool is_update = asset->is_loaded;
    if (is_update)
        history_settle(workspace->history);
    Warnings doubts = {0};
    ModelParts parts = known ? *known : sidecar_follow_parts(asset, imported, &doubts);
    if (known)
        *known = (ModelParts){0};
    RecordList originals = model_materials_list_edited(workspace, asset);
    model_materials_warn_of_lost_images(workspace, asset, &parts);
    warnings_remove_all(&workspace->tasks->warnings, &asset->imported.warnings);
    catalog_unload(workspace->scene, asset);
    asset->parts = parts;
    asset->imported = *imported;
    asset->as_read = imported->model;
    ImportSettings settings = sidecar_import_settings(asset);
    asset->imported.model =
        import_settings_apply(&settings, &asset->as_read, &asset->imported.arena);
    *imported = (ImportedModel){0};
    asset->is_loaded = asset->is_wanted = true;
    links_update(&workspace->catalog, asset, &asset->imported);
    asset->attempted = links_fingerprint(&workspace->catalog, asset);
    asset->complete_at = 0;
    install(task, asset, is_update, known != NULL, &doubts);
    model_materials_follow(workspace, &originals);
    buffer_free(&originals);
    for (size_t i = 0; i < doubts.count; i++)
        notice_send(workspace->tasks, NOTICE_WARNING, "%s", doubts.items[i]);
    warnings_free(&doubts);

    if (picture && picture->data && workspace->decodes_images) {
        texture_budget_admit(workspace, asset->id, *picture);
        *picture = (Pixels){0};
        return;
    }
    load_looks(task, asset, &asset->installed);
    for (size_t i = 0; i < asset->superseded.count; i++)
        load_looks(task, asset, &asset->superseded.items[i].installed);
}

static bool lacks_files(const Catalog *catalog, const Asset *asset)
{
    for (size_t i = 0; i < asset->links.count; i++)
        if (link_is_lacking(catalog, &asset->links.items[i]))
            return true;
    return false;
}

static void take_model(Asker asker, Answer *answer)
{
    Workspace *workspace = workspace_of(asker.tasks);
    Asset *asset = catalog_find(&workspace->catalog, *(const Id *)asker.subject);
    if (!asset || !asset->source || asker.is_cancelled)
        return;
    Error error;
    if (answer->outcome != OUTCOME_OK) {
        notice_send(workspace->tasks, NOTICE_WARNING, "%s", answer->message);
        return;
    }
    if (!links_were_foreseen(&workspace->catalog, asset, &answer->model)) {
        asset->has_new_links = true;
        asset->attempted = 0;
        return;
    }
    if (!asset->is_loaded &&
        !objects_check_room(workspace->scene, answer->model.model.node_count, &error)) {
        notice_send(workspace->tasks, NOTICE_WARNING, "%s: %s", asset->source, error.message);
        return;
    }
    if (asset->is_loaded && (asset->imported.main_hash != answer->model.main_hash ||
                             asset->imported.side_hash != answer->model.side_hash))
        notice_send(workspace->tasks, NOTICE_INFO, "Reloaded %s", asset->source);
    loading_adopt(asker.task, asset, &answer->model, NULL, NULL);

    /* What was left out was said at import. A file that is lacking is worth saying again. */
    const Warnings *warnings = &asset->imported.warnings;
    bool is_lacking = lacks_files(&workspace->catalog, asset);
    for (size_t i = 0; i < warnings->count; i++) {
        if (is_lacking)
            notice_send(workspace->tasks, NOTICE_WARNING, "%s", warnings->items[i]);
        else
            warnings_add(&workspace->tasks->warnings, "%s", warnings->items[i]);
    }
}

static Request import_request(Task *task, const Asset *asset)
{
    return (Request){REQUEST_IMPORT, asset->source,
                     .bytes = links_hints(task_catalog(task), asset, &task->arena)};
}

/* A model that cannot be read is taken to need nothing. */
static void take_links(Asker asker, Answer *answer)
{
    Asset *asset = catalog_find(&workspace_of(asker.tasks)->catalog, *(const Id *)asker.subject);
    if (asset && !asset->knows_links && !asker.is_cancelled)
        links_update(&workspace_of(asker.tasks)->catalog, asset, &answer->model);
}

void links_learn_model(Task *task, Id model)
{
    const Asset *asset = catalog_find(task_catalog(task), model);
    if (asset && asset->kind == ASSET_MODEL && asset->source && !asset->knows_links)
        task_ask(task, import_request(task, asset), take_links,
                 arena_copy(&task->arena, &model, sizeof model));
}

static bool needs_loading(const Catalog *catalog, Asset *asset)
{
    if (!asset->is_wanted || !asset->source || catalog_is_complete(catalog, asset))
        return false;
    bool is_stale = asset->attempted != links_fingerprint(catalog, asset);
    asset->complete_at = is_stale || lacks_files(catalog, asset) ? 0 : catalog->relist_count;
    return is_stale;
}

void loading_load(Task *task)
{
    Catalog *catalog = task_catalog(task);
    workspace_of(task->tasks)->is_load_queued = false;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (catalog->assets.items[i]->installed.is_unfinished) {
            install_nodes(workspace_of(task->tasks), catalog->assets.items[i], false);
            task_resume_later(task);
            return;
        }
    }
    for (size_t i = 0; i < catalog->assets.count; i++) {
        Asset *asset = catalog->assets.items[i];
        if (needs_loading(catalog, asset)) {
            asset->attempted = links_fingerprint(catalog, asset);
            task_ask(task, import_request(task, asset), take_model,
                     arena_copy(&task->arena, &asset->id, sizeof asset->id));
        }
    }
    /* What was just asked for may want more. */
    if (task->unanswered_count)
        task_repeat_phase(task);
}

void loading_start(Workspace *workspace)
{
    static TaskPhase *const phases[] = {loading_load, NULL};
    static const TaskType type = {"Loading", phases};
    for (size_t i = 0; !workspace->is_load_queued && i < workspace->catalog.assets.count; i++) {
        const Asset *asset = workspace->catalog.assets.items[i];
        if (asset_awaits_loading(asset) || asset->installed.is_unfinished) {
            workspace->is_load_queued = true;
            task_start_in_background(workspace->tasks, &type, 0);
        }
    }
}
