/* The stage, or some of its objects, on their way to a model file. */
#include "edit/command/arguments.h"
#include "formats/file_types.h"
#include "io/notice.h"
#include "scene/model/model_extract.h"
#include "workspace/loading.h"

typedef struct {
    const char *file;
    Id *targets; /* NULL for the whole stage */
    size_t target_count;
    Model model;
} Exporting;

static EntityArray stage_tops(const Scene *scene)
{
    EntityArray tops = {0};
    Entity root = scene_stage_root(scene);
    for (Entity top = root ? root : scene_node(scene, NO_ENTITY)->first_child; top;
         top = scene_node(scene, top)->next)
        array_push(&tops, top);
    return tops;
}

/* Some may have been deleted while the task waited. */
static EntityArray remaining_targets(const Scene *scene, const Exporting *exporting)
{
    EntityArray targets = {0};
    for (size_t i = 0; i < exporting->target_count; i++) {
        Entity target = world_find(&scene->world, exporting->targets[i]);
        if (scene_is_present(scene, target))
            array_push(&targets, target);
    }
    return targets;
}

static void export_objects(Task *task)
{
    Exporting *exporting = task->state;
    Scene *scene = task_scene(task);
    EntityArray roots =
        exporting->targets ? remaining_targets(scene, exporting) : stage_tops(scene);
    Warnings warnings = {0};
    exporting->model =
        model_extract(scene, &roots, export_holds_all(exporting->file), &task->arena, &warnings);
    for (size_t i = 0; i < warnings.count; i++)
        notice_send(task->tasks, NOTICE_WARNING, "%s: %s", exporting->file, warnings.items[i]);
    task->outlives_scene = true;
    task_ask(task, (Request){REQUEST_EXPORT, exporting->file, .model = &exporting->model}, NULL,
             NULL);
    warnings_free(&warnings);
    array_free(&roots);
}

static bool run_export(Call *call)
{
    static TaskPhase *const phases[] = {loading_load, export_objects, NULL};
    static const TaskType type = {"Exporting", phases};
    bool has_targets = json_get(call->arguments, "target") != NULL;
    EntityArray targets = {0};
    const char *file = argument_text(call, "file", "");
    if ((has_targets && !argument_topmost_targets(call, &targets)) ||
        !export_check_name(file, call->error))
        return false;

    Task *task = task_start(((Workspace *)call->context)->tasks, &type, sizeof(Exporting));
    Exporting *exporting = task->state;
    *exporting =
        (Exporting){arena_string(&task->arena, bytes_of(file)),
                    has_targets ? ARENA_NEW(&task->arena, Id, targets.count) : NULL, targets.count};
    for (size_t i = 0; i < targets.count; i++)
        exporting->targets[i] = world_id(&call->scene->world, targets.items[i]);
    return true;
}

static bool run_formats(Call *call)
{
    json_begin_object(call->result);
    for (const ModelFileType *type = model_file_types; type->extension; type++)
        if (type->export_label)
            json_write_string(json_key(call->result, type->extension), type->export_label);
    json_end_object(call->result);
    return true;
}

static const Command commands[] = {
    {"export", COMMAND_ACTION, run_export, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"file", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS}),
     .help = "Writes the scene, or the targets, in the format of the `file`'s extension. The "
             "editor offers it as a download."},
    {"export.formats", COMMAND_QUERY, run_formats},
};

const CommandGroup export_commands = COMMAND_GROUP("Totals and export", commands);
