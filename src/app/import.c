/* Importing: parse the files and copy them into the workspace, then place the models, as one step.
 * A bad file leaves nothing behind. The files are safe before any edit refers to them, so the
 * journal never names an asset that a reload could lose. */
#include "app/app.h"
#include "app/import_copies.h"
#include "app/import_offers.h"
#include "app/loading.h"
#include "app/notice.h"
#include "app/trash.h"
#include "base/path.h"
#include "edit/arguments.h"
#include "edit/objects.h"
#include "edit/prefab.h"
#include "formats/file_types.h"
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
    arrival->parsed = answer->model;
    answer->model = (ImportedModel){0};
}

/* Among models, pictures are only side files or previews. */
static void parse_files(Task *task)
{
    Importing *importing = task->state;
    bool has_models = false;
    for (size_t i = 0; i < importing->file_count; i++)
        has_models |= import_is_model(importing->files[i]);
    if (!has_models && importing->places && !importing->replaced &&
        import_supply_missing_files(task))
        return;

    importing->arrivals = ARENA_NEW(&task->arena, Arrival, importing->file_count);
    for (size_t i = 0; i < importing->file_count; i++) {
        const char *name = importing->files[i];
        if (!(has_models ? import_is_model(name) : import_is_image(name)))
            continue;
        Arrival *arrival = &importing->arrivals[importing->arrival_count++];
        arrival->name = name;
        task_ask(task->app, task, (Request){REQUEST_IMPORT, name, .source = importing->source},
                 take_parsed, arrival);
        import_copy_early(task, arrival, importing->sizes[i]);
    }
    if (importing->arrival_count == 0)
        task_fail(task, "%s: Firefly imports .glb, .gltf and .obj models, and pictures",
                  importing->file_count ? path_file_name(importing->files[0]) : "no files");
    else if (importing->replaced && importing->arrival_count > 1)
        task_fail(task, "an asset is replaced with one file, not %zu", importing->arrival_count);
}

/* The sidecar, and with it every id, passes to the new file. */
static void pass_on_sidecar(Task *task)
{
    Importing *importing = task->state;
    const Asset *old = catalog_find(&task->app->catalog, importing->replaced);
    if (importing->replaced &&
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
        catalog_find(&task->app->catalog, ((const Importing *)task->state)->replaced);
    if (old)
        trash_asset(task, old, trash_new_folder(task));
}

static void list_if_replacing(Task *task)
{
    if (((const Importing *)task->state)->replaced)
        scan_list(task);
}

static void adopt_arrivals(Task *task)
{
    App *app = task->app;
    Importing *importing = task->state;
    for (Arrival *arrival = importing->arrivals;
         arrival && arrival < importing->arrivals + importing->arrival_count; arrival++) {
        for (size_t i = 0; i < arrival->parsed.warnings.count; i++)
            notice_send(app, NOTICE_WARNING, "%s", arrival->parsed.warnings.items[i]);
        for (size_t i = 0; !arrival->asset && i < app->catalog.assets.count; i++) {
            Asset *asset = app->catalog.assets.items[i];
            if (asset->source && strcmp(asset->source, arrival->parsed.files[0]) == 0) {
                arrival->asset = asset->id;
                loading_adopt(task, asset, &arrival->parsed);
            }
        }
        if (!arrival->asset)
            task_fail(task, "%s was copied, but is not in the workspace",
                      path_file_name(arrival->name));
    }
}

/* A large model is placed while its nodes are still arriving, and the instance grows with it. */
static void place_models(Task *task)
{
    App *app = task->app;
    Scene *scene = &app->scene;
    Importing *importing = task->state;
    if (!importing->arrival_count || !importing->places || importing->replaced ||
        !import_is_model(importing->arrivals[0].name))
        return;
    importing->stage_was_empty = !scene_first(scene, scene_stage_root(scene));
    history_begin(&app->history, "Import");
    history_relabel(&app->history, "Import %s",
                    importing->arrival_count == 1 ? path_file_name(importing->arrivals[0].name)
                                                  : "Models");
    selection_clear(scene);
    Placement placement = placement_last(scene, NO_ENTITY);
    for (size_t i = 0; i < importing->arrival_count; i++) {
        Id model = importing->arrivals[i].asset;
        Entity root = prefab_place(&app->history, model, importing->name, &placement);
        edit_set(&app->history, root, COMPONENT_TRANSFORM, TRANSFORM_POSITION,
                 &(Transform){{importing->position}});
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
    for (size_t i = 0; !importing->is_kept && i < importing->copies.count; i++)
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
    pass_on_sidecar, list_if_replacing, trash_old_version,
    /* A second scan makes assets of the copies, which take over what was parsed. */
    scan_list, scan_read, scan_reconcile, adopt_arrivals,
    /* A large model's remaining nodes follow its placing, and its first picture gets a turn of its own. */
    place_models, loading_load, finish_import, task_pause, NULL};
/* clang-format on */

static bool argument_replaced(Call *call, Id *replaced)
{
    const Catalog *catalog = &((const App *)call->context)->catalog;
    const char *text = NULL;
    if (!argument_text(call, "replace", &text))
        return false;
    size_t count = 0;
    for (size_t i = 0; text && i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (asset->source &&
            (strcmp(id_format(asset->id).text, text) == 0 || strcmp(asset->source, text) == 0 ||
             bytes_is(path_stem(asset->source), text))) {
            *replaced = asset->id;
            count++;
        }
    }
    return !text || count == 1 ||
           error_set(call->error, "%s model or image is called \"%s\"",
                     count ? "more than one" : "no", text);
}

static bool start_import(Call *call, uint32_t source, const Json *files, size_t file_count)
{
    static const TaskType type = {"Importing", import_stages, end_import};
    Importing wanted = {source, .file_count = file_count, .places = true};
    if (!argument_text(call, "name", &wanted.name) ||
        !argument_vec3(call, "position", &wanted.position) ||
        !argument_bool(call, "place", &wanted.places) || !argument_replaced(call, &wanted.replaced))
        return false;

    Task *task = task_start(call->context, &type, sizeof wanted);
    wanted.name = wanted.name ? arena_string(&task->arena, bytes_of(wanted.name)) : NULL;
    wanted.files = ARENA_NEW(&task->arena, const char *, file_count);
    wanted.sizes = ARENA_NEW(&task->arena, double, file_count);
    for (size_t i = 0; i < file_count; i++) {
        wanted.files[i] = arena_string(&task->arena, bytes_of(json_string_or(&files[i], "")));
        wanted.sizes[i] = json_number_or(json_at(json_get(call->arguments, "sizes"), i), 0);
    }
    *(Importing *)task->state = wanted;
    return true;
}

static bool run_import(Call *call)
{
    if (((const App *)call->context)->mode != APP_SCRIPT)
        return error_set(call->error, "a page cannot read files by name; use firefly.importFiles");
    return argument_text(call, "file", &(const char *){NULL}) &&
           start_import(call, SOURCE_DISK, json_get(call->arguments, "file"), 1);
}

static bool run_import_dropped(Call *call)
{
    int32_t source = 0;
    const Json *files = json_get(call->arguments, "files");
    return argument_integer(call, "source", 1, INT32_MAX, &source) &&
           start_import(call, (uint32_t)source, json_at(files, 0), json_length(files));
}

static const Command commands[] = {
    {"import", COMMAND_ACTION, run_import, "file name? position? place? replace?", NULL,
     "Scripts only. Copies a model into the workspace, places it and gives the instance's id. For "
     "a picture, or with `place` false, gives the asset's id. `replace` names an asset of which "
     "the file is a new "
     "version."},
    {"import.dropped", COMMAND_ACTION, run_import_dropped,
     "source files sizes? position? place? replace?"},
};

const CommandGroup import_commands = COMMAND_GROUP("Importing", commands);
