/* Importing: parse first, so that a bad file changes nothing; then copy the files into the
 * workspace byte for byte; then place the models, as one step. The files are safe before any edit
 * refers to them, so the journal never names an asset that a reload could lose. */
#include "app/app.h"
#include "app/import_offers.h"
#include "app/loading.h"
#include "app/notice.h"
#include "app/trash.h"
#include "base/path.h"
#include "base/utf8.h"
#include "edit/arguments.h"
#include "edit/objects.h"
#include "edit/prefab.h"
#include "formats/file_types.h"
#include "scene/selection.h"

typedef struct {
    const char *name; /* as its source has it */
    ImportedModel parsed;
    Id asset;    /* set early if the workspace has this very content already */
    Id namesake; /* an asset with the same file name and other content */
} Arrival;

typedef struct {
    uint32_t source;
    const char **files;
    size_t file_count;
    const char *name; /* for the instance */
    Vec3 position;
    bool places;
    Id replaced; /* the asset that the one arrival is a new version of */

    Arrival *arrivals;
    size_t arrival_count;
    ARRAY(const char *) copies;
    bool is_kept; /* all copies arrived, so a later failure leaves them */
} Importing;

static bool lacks(const Asset *asset, const char *file)
{
    for (uint32_t i = 0; i < asset->imported.missing_count; i++)
        if (text_equal_ignoring_case(bytes_of(path_file_name(asset->imported.missing_files[i])),
                                     bytes_of(path_file_name(file))))
            return true;
    return false;
}

static void note_copy(App *app, Task *task, void *subject, Answer *answer)
{
    (void)app;
    if (task_expect_ok(task, answer))
        array_push(&((Importing *)task->state)->copies, subject);
}

static void copy_file(Task *task, const char *from, const char *to)
{
    const Importing *importing = task->state;
    task_ask(task->app, task, (Request){REQUEST_COPY, from, to, .source = importing->source},
             note_copy, (void *)to);
}

/* Files that a loaded model lacks go beside it, with whatever came along, such as the textures of
 * a material library. The next scan has that model loaded again. */
static bool supply_missing_files(Task *task)
{
    const Importing *importing = task->state;
    Catalog *catalog = &task->app->catalog;
    IdMap supplied = {0};
    for (size_t a = 0; a < catalog->assets.count; a++) {
        const Asset *asset = catalog->assets.items[a];
        bool lacks_any = false;
        for (size_t i = 0; i < importing->file_count; i++)
            lacks_any |= lacks(asset, importing->files[i]);
        for (size_t i = 0; lacks_any && i < importing->file_count; i++) {
            const char *to = name_join(path_folder(asset->source),
                                       path_file_name(importing->files[i]), &task->arena);
            if (!listing_find(&catalog->listing, to) &&
                !id_map_get(&supplied, bytes_hash(bytes_of(to))))
                copy_file(task, importing->files[i], to);
            id_map_put(&supplied, bytes_hash(bytes_of(to)), 1);
        }
    }
    bool did_supply = supplied.count > 0;
    id_map_free(&supplied);
    return did_supply;
}

static void take_parsed(App *app, Task *task, void *subject, Answer *answer)
{
    Arrival *arrival = subject;
    Error error;
    if (!task_expect_ok(task, answer))
        return;
    if (!objects_check_room(&app->scene, 2 * (uint64_t)answer->model.model.node_count, &error))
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
    if (!has_models && importing->places && !importing->replaced && supply_missing_files(task))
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
    }
    if (importing->arrival_count == 0)
        task_fail(task, "%s: Firefly imports .glb, .gltf and .obj models, and pictures",
                  importing->file_count ? path_file_name(importing->files[0]) : "no files");
    else if (importing->replaced && importing->arrival_count > 1)
        task_fail(task, "an asset is replaced with one file, not %zu", importing->arrival_count);
}

static bool is_namesake(const Asset *asset, const Arrival *arrival)
{
    return asset->source && asset->file.name &&
           strcmp(path_file_name(asset->source), path_file_name(arrival->name)) == 0;
}

static void want_namesakes(Task *task)
{
    const Importing *importing = task->state;
    const Catalog *catalog = &task->app->catalog;
    for (size_t i = 0; !importing->replaced && i < importing->arrival_count; i++)
        for (size_t a = 0; a < catalog->assets.count; a++)
            catalog->assets.items[a]->is_wanted |=
                is_namesake(catalog->assets.items[a], &importing->arrivals[i]);
}

static void find_twin(const Catalog *catalog, Arrival *arrival)
{
    uint64_t hash = 0;
    for (size_t i = 0; !arrival->asset && i < catalog->assets.count; i++) {
        const Asset *asset = catalog->assets.items[i];
        if (!asset->is_loaded || !is_namesake(asset, arrival))
            continue;
        hash = hash ? hash : model_hash(&arrival->parsed.model);
        *(model_hash(&asset->imported.model) == hash ? &arrival->asset : &arrival->namesake) =
            asset->id;
    }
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

/* Afterwards the parsed model names its files as the workspace does. */
static void copy_arrival(Task *task, Arrival *arrival)
{
    Listing *listing = &task->app->catalog.listing;
    ImportedModel *parsed = &arrival->parsed;
    size_t shared = common_folder_size(parsed);
    const char *folder = import_is_model(arrival->name)
                             ? listing_new_name(listing, bytes_of("models"),
                                                path_stem(arrival->name), "", &task->arena)
                             : NULL;
    for (uint32_t i = 0; i < parsed->file_count; i++) {
        const char *from = parsed->files[i];
        char *to = folder
                       ? name_join(bytes_of(folder), from + shared, &task->arena)
                       : listing_new_name(listing, bytes_of("textures"), path_stem(from),
                                          arena_format(&task->arena, ".%s", path_extension(from)),
                                          &task->arena);
        for (char *hidden = to; i == 0 && (hidden = strstr(hidden, "/.")) != NULL;)
            *++hidden = '_'; /* a scan passes over hidden files */
        copy_file(task, from, to);
        parsed->files[i] = arena_string(&parsed->arena, bytes_of(to));
    }
}

static void copy_arrivals(Task *task)
{
    Importing *importing = task->state;
    for (Arrival *arrival = importing->arrivals;
         arrival && arrival < importing->arrivals + importing->arrival_count; arrival++) {
        if (!importing->replaced)
            find_twin(&task->app->catalog, arrival);
        if (!arrival->asset)
            copy_arrival(task, arrival);
    }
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

static void place_models(Task *task, IdArray *roots)
{
    App *app = task->app;
    Scene *scene = &app->scene;
    const Importing *importing = task->state;
    history_begin(&app->history, "Import");
    history_relabel(&app->history, "Import %s",
                    importing->arrival_count == 1 ? path_file_name(importing->arrivals[0].name)
                                                  : "Models");
    selection_clear(scene);
    Placement placement = placement_last(scene, NO_ENTITY);
    for (size_t i = 0; i < importing->arrival_count; i++) {
        Id model = importing->arrivals[i].asset;
        Pooled name =
            importing->name
                ? pool_add_string(&scene->pool, importing->name)
                : name_index_distinct(&scene->names, &scene->pool,
                                      scene_name(scene, world_find(&scene->world, model)));
        Entity root = prefab_place(&app->history, model, name, &placement);
        edit_set(&app->history, root, COMPONENT_TRANSFORM, TRANSFORM_POSITION,
                 &(Transform){{importing->position}});
        selection_set(scene, root, true);
        array_push(roots, world_id(&scene->world, root));
    }
    task->has_failed = !history_commit(&app->history, &task->error);
}

static void finish_import(Task *task)
{
    App *app = task->app;
    const Importing *importing = task->state;
    IdArray ids = {0};
    if (importing->arrival_count && importing->places && !importing->replaced &&
        import_is_model(importing->arrivals[0].name)) {
        bool was_empty = !scene_first(&app->scene, scene_stage_root(&app->scene));
        place_models(task, &ids);
        for (size_t i = 0; !task->has_failed && i < ids.count; i++) {
            const Arrival *arrival = &importing->arrivals[i];
            import_offer_help(app, ids.items[i], arrival->asset, arrival->namesake, was_empty);
        }
    } else {
        for (size_t i = 0; i < importing->arrival_count; i++) {
            array_push(&ids, importing->arrivals[i].asset);
            notice_send(app, NOTICE_INFO, "Imported %s",
                        path_file_name(importing->arrivals[i].name));
        }
    }

    JsonWriter writer = {&task->result};
    bool is_list = app->mode == APP_EDITOR;
    if (is_list)
        json_begin_array(&writer);
    for (size_t i = 0; i < ids.count; i++)
        json_write_id(&writer, ids.items[i]);
    if (is_list)
        json_end_array(&writer);
    array_free(&ids);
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
    static Stage *const stages[] = {
        scan_list,     scan_read,     scan_reconcile,  parse_files,       want_namesakes,
        loading_load,  copy_arrivals, pass_on_sidecar, list_if_replacing, trash_old_version,
        scan_list,     scan_read,     scan_reconcile,  adopt_arrivals,    loading_load,
        finish_import, NULL};
    static const TaskType type = {"Importing", stages, end_import};
    Importing wanted = {source, .file_count = file_count, .places = true};
    if (!argument_text(call, "name", &wanted.name) ||
        !argument_vec3(call, "position", &wanted.position) ||
        !argument_bool(call, "place", &wanted.places) || !argument_replaced(call, &wanted.replaced))
        return false;

    Task *task = task_start(call->context, &type, sizeof wanted);
    wanted.name = wanted.name ? arena_string(&task->arena, bytes_of(wanted.name)) : NULL;
    wanted.files = ARENA_NEW(&task->arena, const char *, file_count);
    for (size_t i = 0; i < file_count; i++)
        wanted.files[i] = arena_string(&task->arena, bytes_of(json_string_or(&files[i], "")));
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
     "a picture, or with "
     "`place` false, gives the asset's id. `replace` names an asset of which the file is a new "
     "version."},
    {"import.dropped", COMMAND_ACTION, run_import_dropped,
     "source files position? place? replace?"},
};

const CommandGroup import_commands = COMMAND_GROUP("Importing", commands);
