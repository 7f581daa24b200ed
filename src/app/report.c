/* Commands that say what is there, or write it out: info, status and export. */
#include "app/app.h"
#include "app/loading.h"
#include "app/notice.h"
#include "edit/arguments.h"
#include "formats/file_types.h"
#include "scene/measure.h"
#include "scene/model_extract.h"

static void write_strings(JsonWriter *writer, const Warnings *strings)
{
    json_begin_array(writer);
    for (size_t i = 0; i < strings->count; i++)
        json_write_string(writer, strings->items[i]);
    json_end_array(writer);
}

static void write_string_or_null(JsonWriter *writer, const char *string)
{
    if (string)
        json_write_string(writer, string);
    else
        json_write_null(writer);
}

static void write_material(Call *call, Id id)
{
    Scene *scene = call->scene;
    Entity entity = world_find(&scene->world, id);
    if (!world_has(&scene->world, entity, COMPONENT_MATERIAL))
        return;
    const MaterialAsset *material =
        library_material(&scene->library, library_material_handle(&scene->library, id));
    json_begin_object(call->result);
    json_write_string(json_key(call->result, "name"), scene_name(scene, entity));
    json_write_floats(json_key(call->result, "base_color"), material->values.base_color.raw, 4);
    json_write_bool(json_key(call->result, "textured"),
                    library_image(&scene->library, material->images[MAP_BASE_COLOR])->name != NULL);
    json_write_id(json_key(call->result, "id"), id);
    json_end_object(call->result);
}

static bool run_info(Call *call)
{
    JsonWriter *writer = call->result;
    Totals totals = measure_totals(call->scene, scene_stage_root(call->scene));
    Box bounds = box_is_empty(totals.bounds) ? (Box){0} : totals.bounds;
    json_begin_object(writer);
    json_write_integer(json_key(writer, "objects"), (int64_t)totals.object_count);
    json_write_integer(json_key(writer, "triangles"), (int64_t)totals.triangle_count);
    json_write_double(json_key(writer, "surface_area"), totals.surface_area);
    json_begin_object(json_key(writer, "bounds"));
    json_write_floats(json_key(writer, "min"), bounds.min.raw, 3);
    json_write_floats(json_key(writer, "max"), bounds.max.raw, 3);
    json_end_object(writer);
    json_begin_array(json_key(writer, "materials"));
    for (size_t i = 0; i < totals.materials.count; i++)
        write_material(call, totals.materials.items[i]);
    json_end_array(writer);
    write_strings(json_key(writer, "warnings"), &((const App *)call->context)->warnings);
    json_end_object(writer);
    array_free(&totals.materials);
    return true;
}

static void write_revisions(const App *app, JsonWriter *writer)
{
    const Revisions *revisions = &app->scene.revisions;
    json_begin_object(writer);
    json_write_integer(json_key(writer, "any"), revisions->any);
    json_write_integer(json_key(writer, "tree"), revisions->tree);
    json_write_integer(json_key(writer, "selection"), revisions->selection);
    json_write_integer(json_key(writer, "materials"), revisions->materials);
    json_write_integer(json_key(writer, "references"), revisions->references);
    json_write_integer(json_key(writer, "history"), app->history.revision);
    json_write_integer(json_key(writer, "library"), app->scene.library.revision);
    json_write_integer(json_key(writer, "assets"), app->catalog.revision);
    json_end_object(writer);
}

static void write_scene(Call *call, const App *app)
{
    JsonWriter *writer = call->result;
    json_begin_object(json_key(writer, "scene"));
    json_write_string(json_key(writer, "name"), app->title);
    write_string_or_null(json_key(writer, "file"), app->file.name);
    json_write_bool(json_key(writer, "unsaved"), app_is_unsaved(app));
    json_end_object(writer);

    const char *untitled = app->is_example ? "" : "new";
    json_write_string(json_key(writer, "resume"),
                      app->file.name ? arena_format(call->arena, "file:%s", app->file.name)
                                     : untitled);

    json_key(writer, "stage");
    if (scene_stage(call->scene) == SCENE_DOCUMENT) {
        json_write_null(writer);
        return;
    }
    json_begin_object(writer);
    json_write_id(json_key(writer, "id"), scene_stage(call->scene));
    json_write_string(json_key(writer, "name"),
                      scene_name(call->scene, scene_stage_root(call->scene)));
    json_end_object(writer);
}

static bool run_status(Call *call)
{
    const App *app = call->context;
    const History *history = call->history;
    JsonWriter *writer = call->result;
    size_t applied = history->applied_count;
    json_begin_object(writer);
    write_revisions(app, json_key(writer, "revisions"));
    write_scene(call, app);
    write_string_or_null(json_key(writer, "undo"),
                         applied ? history->steps.items[applied - 1].label : NULL);
    write_string_or_null(json_key(writer, "redo"), applied < history->steps.count
                                                       ? history->steps.items[applied].label
                                                       : NULL);
    write_string_or_null(json_key(writer, "task"),
                         app->tasks.first ? app->tasks.first->type->label : NULL);
    json_write_bool(json_key(writer, "opening"), app_is_opening(app));
    write_strings(json_key(writer, "conflicts"), &app->conflicts);
    write_string_or_null(json_key(writer, "journal_error"), app->journal.failure);
    json_write_bool(json_key(writer, "journal_lags"), app->journal.unwritten.size > 0);
    editor_write_status(app->editor, json_key(writer, "editor"));
    json_end_object(writer);
    return true;
}

typedef struct {
    const char *file;
    Id *targets; /* NULL for the whole stage */
    size_t target_count;
    Model model;
} Exporting;

static void export_objects(Task *task)
{
    Exporting *exporting = task->state;
    const Scene *scene = &task->app->scene;
    EntityArray roots = {0};
    Entity stage_root = scene_stage_root(scene);
    for (Entity top = stage_root ? stage_root : scene_node(scene, NO_ENTITY)->first_child;
         !exporting->targets && top; top = scene_node(scene, top)->next)
        array_push(&roots, top);
    for (size_t i = 0; exporting->targets && i < exporting->target_count; i++)
        if (scene_is_present(scene, world_find(&scene->world, exporting->targets[i])))
            array_push(&roots, world_find(&scene->world, exporting->targets[i]));

    Warnings warnings = {0};
    exporting->model = model_extract(scene, &roots, &task->arena, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        notice_send(task->app, NOTICE_WARNING, "%s: %s", exporting->file, warnings.items[i]);
    task_ask(task->app, task,
             (Request){REQUEST_EXPORT, exporting->file, .model = &exporting->model}, NULL, NULL);
    warnings_free(&warnings);
    array_free(&roots);
}

static bool run_export(Call *call)
{
    static TaskStage *const stages[] = {loading_load, export_objects, NULL};
    static const TaskType type = {"Exporting", stages};
    const char *file = "";
    bool has_targets = json_get(call->arguments, "target") != NULL;
    EntityArray targets = {0};
    if (!argument_text(call, "file", &file) ||
        (has_targets && !argument_topmost_targets(call, &targets)))
        return false;
    if (!import_is_model(file))
        return error_set(call->error, "%s: the name must end in .glb, .gltf or .obj", file);

    Task *task = task_start(call->context, &type, sizeof(Exporting));
    Exporting *exporting = task->state;
    *exporting =
        (Exporting){arena_string(&task->arena, bytes_of(file)),
                    has_targets ? ARENA_NEW(&task->arena, Id, targets.count) : NULL, targets.count};
    for (size_t i = 0; has_targets && i < targets.count; i++)
        exporting->targets[i] = world_id(&call->scene->world, targets.items[i]);
    return true;
}

static const Command commands[] = {
    {"info", COMMAND_QUERY, run_info, "", NULL,
     "Gives the totals that `firefly info --json` prints."},
    {"export", COMMAND_ACTION, run_export, "file target?", NULL,
     "Writes the scene, or the targets, as `.glb`, `.gltf` or `.obj`. The editor offers it as a "
     "download."},
    {"status", COMMAND_QUERY, run_status, ""},
};

const CommandGroup report_commands = COMMAND_GROUP("Totals and export", commands);
