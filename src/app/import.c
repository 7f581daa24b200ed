/* Importing: parse the files and copy them into the workspace, then place the models, as one step.
 * A bad file leaves nothing behind. The files are safe before any edit refers to them, so the
 * journal never names an asset that a reload could lose. */
#include "app/import.h"

#include "app/app.h"
#include "app/commit.h"
#include "app/import_copies.h"
#include "app/import_offers.h"
#include "app/loading.h"
#include "app/notice.h"
#include "app/trash.h"
#include "base/path.h"
#include "edit/objects.h"
#include "edit/prefab.h"
#include "formats/file_types.h"
#include "scene/measure.h"
#include "scene/selection.h"

static void take_parsed(Asker asker, Answer *answer)
{
    Task *task = asker.task;
    Arrival *arrival = asker.subject;
    Error error;
    if (!task_expect_ok(task, answer))
        return;
    Importing *importing = task->state;
    importing->node_count += answer->model.model.node_count;
    if (!objects_check_room(&asker.app->scene, 2 * importing->node_count, &error))
        task_fail(task, "%s: %s", path_file_name(arrival->name), error.message);
    if (glms_vec3_norm2(importing->wanted.normal) > 0)
        importing->bounds = box_union(importing->bounds, model_rough_bounds(&answer->model.model));
    arrival->parsed = answer->model;
    answer->model = (ImportedModel){0};
}

/* Among models, pictures are only side files or previews. */
static void parse_files(Task *task)
{
    Importing *importing = task->state;
    const Drop *drop = &importing->wanted.drop;
    bool has_models = false;
    for (size_t i = 0; i < drop->count; i++)
        has_models |= import_is_model(drop->files[i].name);
    if (!has_models && importing->wanted.places && !importing->wanted.replaced &&
        import_supply_missing_files(task))
        return;

    importing->bounds = BOX_EMPTY;
    importing->arrivals = ARENA_NEW(&task->arena, Arrival, drop->count);
    for (size_t i = 0; i < drop->count; i++) {
        const char *name = drop->files[i].name;
        if (!(has_models ? import_is_model(name) : import_is_image(name)))
            continue;
        Arrival *arrival = &importing->arrivals[importing->arrival_count++];
        arrival->name = name;
        task_ask(task->app, task, (Request){REQUEST_IMPORT, name, .source = drop->source},
                 take_parsed, arrival);
        import_copy_early(task, arrival, drop->files[i].size);
    }
    if (importing->arrival_count == 0)
        task_fail(task, "%s: Firefly imports .glb, .gltf and .obj models, and pictures",
                  drop->count ? path_file_name(drop->files[0].name) : "no files");
    else if (importing->wanted.replaced && importing->arrival_count > 1)
        task_fail(task, "an asset is replaced with one file, not %zu", importing->arrival_count);
}

/* The sidecar, and with it every id, passes to the new file. */
static void pass_on_sidecar(Task *task)
{
    Importing *importing = task->state;
    const Asset *old = catalog_find(&task->app->catalog, importing->wanted.replaced);
    if (importing->wanted.replaced &&
        (!old || !old->source ||
         import_is_model(old->source) != import_is_model(importing->arrivals[0].name))) {
        task_fail(task, "%s cannot replace that asset",
                  path_file_name(importing->arrivals[0].name));
        return;
    }
    importing->is_kept = true;
    if (old && old->file.name)
        task_ask(task->app, task,
                 (Request){REQUEST_MOVE, old->file.name,
                           arena_format(&task->arena, "%s" SIDECAR_SUFFIX,
                                        importing->arrivals[0].parsed.files[0])},
                 NULL, NULL);
}

static void trash_old_version(Task *task)
{
    const Asset *old =
        catalog_find(&task->app->catalog, ((const Importing *)task->state)->wanted.replaced);
    if (old)
        trash_asset(task, old, trash_new_folder(task));
}

static void list_if_replacing(Task *task)
{
    if (((const Importing *)task->state)->wanted.replaced)
        scan_list(task);
}

static Asset *asset_with_source(const Catalog *catalog, const char *source)
{
    for (size_t i = 0; i < catalog->assets.count; i++) {
        Asset *asset = catalog->assets.items[i];
        if (asset->source && strcmp(asset->source, source) == 0)
            return asset;
    }
    return NULL;
}

static void adopt_arrival(Task *task, Arrival *arrival)
{
    for (size_t i = 0; i < arrival->parsed.warnings.count; i++)
        notice_send(task->app, NOTICE_WARNING, "%s", arrival->parsed.warnings.items[i]);
    if (arrival->asset)
        return;

    Asset *asset = asset_with_source(&task->app->catalog, arrival->parsed.files[0]);
    if (!asset) {
        task_fail(task, "%s was copied, but is not in the workspace",
                  path_file_name(arrival->name));
        return;
    }
    arrival->asset = asset->id;
    loading_adopt(task, asset, &arrival->parsed);
}

static void adopt_arrivals(Task *task)
{
    Importing *importing = task->state;
    for (size_t i = 0; i < importing->arrival_count; i++)
        adopt_arrival(task, &importing->arrivals[i]);
}

/* Models that come together may be parts of one thing, so they share a position. Those of absurd
 * size have their origin at the point, so that they stay there when they are rescaled. */
static Vec3 landing_position(const ImportDesc *wanted, Box bounds)
{
    if (box_is_empty(bounds) || measure_is_absurd(bounds))
        return wanted->position;
    Vec3 center = box_resting_center(bounds, wanted->position, glms_vec3_normalize(wanted->normal));
    return glms_vec3_sub(center, box_center(bounds));
}

/* A large model is placed while its nodes are still arriving, and the instance grows with it. */
static void place_models(Task *task)
{
    App *app = task->app;
    Scene *scene = &app->scene;
    Importing *importing = task->state;
    if (!importing->arrival_count || !importing->wanted.places || importing->wanted.replaced ||
        !import_is_model(importing->arrivals[0].name))
        return;
    importing->stage_was_empty = !scene_first(scene, scene_stage_root(scene));
    history_begin(&app->history, "Import");
    history_relabel(&app->history, "Import %s",
                    importing->arrival_count == 1 ? path_file_name(importing->arrivals[0].name)
                                                  : "Models");
    selection_clear(scene);
    Placement placement = placement_last(scene, NO_ENTITY);
    Transform transform = {{landing_position(&importing->wanted, importing->bounds)}};
    for (size_t i = 0; i < importing->arrival_count; i++) {
        Id model = importing->arrivals[i].asset;
        Entity root = prefab_place(&app->history, model, importing->wanted.name, &placement);
        edit_set(&app->history, root, COMPONENT_TRANSFORM, TRANSFORM_POSITION, &transform);
        selection_set(scene, root, true);
        importing->arrivals[i].instance = world_id(&scene->world, root);
    }
    task->has_failed = !history_commit(&app->history, &task->error);
}

static void finish_import(Task *task)
{
    App *app = task->app;
    const Importing *importing = task->state;
    JsonWriter writer = {&task->result};
    bool is_list = app->mode == APP_EDITOR;
    if (is_list)
        json_begin_array(&writer);
    for (size_t i = 0; i < importing->arrival_count; i++) {
        const Arrival *arrival = &importing->arrivals[i];
        json_write_id(&writer, arrival->instance ? arrival->instance : arrival->asset);
        if (!arrival->instance)
            notice_send(app, NOTICE_INFO, "Imported %s", path_file_name(arrival->name));
        else if (world_find(&app->scene.world, arrival->instance))
            import_offer_help(app, arrival->instance, arrival->asset, arrival->namesake,
                              importing->stage_was_empty);
    }
    if (is_list)
        json_end_array(&writer);
}

static void end_import(Task *task)
{
    Importing *importing = task->state;
    if (!importing->is_kept)
        for (size_t i = 0; i < importing->copies.count; i++)
            task_ask(task->app, NULL, (Request){REQUEST_REMOVE, importing->copies.items[i]},
                     task_ignore_answer, NULL);
    for (size_t i = 0; i < importing->arrival_count; i++)
        imported_model_free(&importing->arrivals[i].parsed);
    array_free(&importing->copies);
}

/* clang-format off */
static TaskStage *const import_stages[] = {
    /* Learn which names and assets the workspace has, and check the files. */
    scan_list, scan_read, scan_reconcile, parse_files,
    /* Load the assets of the same name, so as to copy only content that is new. */
    import_want_namesakes, loading_load, import_copy_arrivals,
    /* A replaced asset goes to the trash, without the sidecar that it has passed on. */
    pass_on_sidecar, list_if_replacing, trash_old_version, commit_apply,
    /* A second scan makes assets of the copies, which take over what was parsed. */
    scan_list, scan_read, scan_reconcile, adopt_arrivals,
    /* A large model's remaining nodes follow its placing, and its first picture gets a turn of its own. */
    place_models, loading_load, finish_import, task_pause, NULL};
/* clang-format on */

static Drop copy_drop(Drop drop, Arena *arena)
{
    DroppedFile *files = ARENA_NEW(arena, DroppedFile, drop.count);
    for (size_t i = 0; i < drop.count; i++)
        files[i] =
            (DroppedFile){arena_string(arena, bytes_of(drop.files[i].name)), drop.files[i].size};
    return (Drop){drop.source, files, drop.count};
}

void import_start(App *app, ImportDesc wanted)
{
    static const TaskType type = {"Importing", import_stages, end_import};
    Task *task = task_start(app, &type, sizeof(Importing));
    wanted.drop = copy_drop(wanted.drop, &task->arena);
    wanted.name = wanted.name ? arena_string(&task->arena, bytes_of(wanted.name)) : NULL;
    ((Importing *)task->state)->wanted = wanted;
}
