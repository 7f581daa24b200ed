/* The stage, or some of its objects, on their way to a model file. */
#include "base/text/path.h"
#include "edit/command/arguments.h"
#include "formats/file_types.h"
#include "io/notice.h"
#include "scene/drafting/section.h"
#include "scene/measure.h"
#include "scene/model/model_extract.h"
#include "workspace/export/presentation.h"
#include "workspace/loading.h"

typedef struct {
    const char *file;
    Id *targets; /* NULL for the whole stage */
    size_t target_count;
    ExportOptions options;
    uint32_t keep;
    PresentationDesc presentation;
    ModelPage page;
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

/* A page can do without its poster. */
static void take_poster(Asker asker, Answer *answer)
{
    Exporting *exporting = asker.task->state;
    size_t size = (size_t)4 * POSTER_WIDTH * POSTER_HEIGHT;
    if (asker.is_cancelled)
        task_expect_ok(asker.task, answer);
    else if (answer->outcome != OUTCOME_OK)
        notice_send(asker.tasks, NOTICE_WARNING, "%s: it has no poster: %s", exporting->file,
                    answer->message);
    else if (answer->pixels.data && !exporting->targets)
        exporting->page.poster =
            (Bytes){arena_copy(&asker.task->arena, answer->pixels.data, size), size};
}

static void ask_for_poster(Task *task)
{
    Exporting *exporting = task->state;
    Scene *scene = task_scene(task);
    PageView *view = &exporting->presentation.view;
    Entity camera = world_find(&scene->world, view->object);
    if (!export_is_page(exporting->file))
        return;
    scene_update(scene);
    if (scene_is_present(scene, camera) && world_has(&scene->world, camera, COMPONENT_CAMERA))
        view->camera = camera_at(world_matrix(scene, camera),
                                 *(const Lens *)world_get(&scene->world, camera, COMPONENT_CAMERA));
    else if (view->is_framed)
        view->camera = camera_framing(measure_subject(scene, &scene->frame),
                                      (float)POSTER_WIDTH / POSTER_HEIGHT);
    task_ask(
        task,
        (Request){REQUEST_POSTER, exporting->file, .bytes = {(const uint8_t *)view, sizeof *view}},
        take_poster, NULL);
}

static void take_report(Asker asker, Answer *answer)
{
    if (task_expect_ok(asker.task, answer))
        buffer_append(&asker.task->result, answer->bytes.data, answer->bytes.size);
}

static void export_objects(Task *task)
{
    Exporting *exporting = task->state;
    Scene *scene = task_scene(task);
    scene_update(scene);
    EntityArray roots =
        exporting->targets ? remaining_targets(scene, exporting) : stage_tops(scene);
    Warnings warnings = {0};
    Model *model = &exporting->model;
    if (export_is_page(exporting->file))
        *model =
            presentation_extract(scene, &roots, &exporting->presentation, &task->arena, &warnings);
    else
        *model = model_extract(scene, &roots, export_holds_all(exporting->file), &task->arena,
                               &warnings);
    model->page.title = exporting->page.title;
    model->page.poster = exporting->page.poster;
    for (size_t i = 0; i < warnings.count && !exporting->keep; i++)
        notice_send(task->tasks, NOTICE_WARNING, "%s: %s", exporting->file, warnings.items[i]);
    task->outlives_scene = true;
    Request request = {REQUEST_EXPORT, exporting->file, .source = exporting->keep, .model = model,
                       .options = &exporting->options};
    if (exporting->keep) { /* whoever looks at the result shows these beside it */
        Buffer list = {0};
        warnings_write(&(JsonWriter){&list}, &warnings);
        request.to = arena_string(&task->arena, buffer_bytes(&list));
        buffer_free(&list);
    }
    task_ask(task, request, take_report, NULL);
    warnings_free(&warnings);
    array_free(&roots);
}

static const char *const navigations[] = {"auto", "orbit", "walk", NULL};

/* The camera that is asked for, or the editor's view, or the render's camera unless that is a
 * plan's, or else all of it. */
static bool choose_view(Call *call, PageView *view)
{
    const Scene *scene = call->scene;
    const RenderSettings *render =
        world_get(&scene->world, scene_settings(scene), COMPONENT_RENDER);
    Entity camera = NO_ENTITY;
    if (!argument_object(call, "camera", &camera))
        return false;
    if (camera && !world_has(&scene->world, camera, COMPONENT_CAMERA))
        return error_set(call->error, "\"%.80s\" is no camera", scene_name(scene, camera));
    bool uses_view = !camera && argument_bool(call, "view", false);
    bool is_plan =
        section_find(scene, world_find(&scene->world, render->camera), NODE_UNRENDERED).is_on_paper;
    *view = (PageView){scene->frame.camera,
                       camera      ? world_id(&scene->world, camera)
                       : uses_view ? scene->viewer
                       : is_plan   ? 0
                                   : render->camera,
                       .is_framed = !uses_view, .is_loose = argument_bool(call, "loose", false)};
    return true;
}

static bool run_export(Call *call)
{
    static TaskPhase *const phases[] = {loading_load, ask_for_poster, export_objects, NULL};
    static const TaskType type = {"Exporting", phases};
    bool has_targets = json_get(call->arguments, "target") != NULL;
    EntityArray targets = {0};
    const char *file = argument_text(call, "file", "");
    ExportOptions options;
    PageView view;
    if ((has_targets && !argument_topmost_targets(call, &targets)) ||
        !export_check_name(file, call->error) ||
        !export_options_read(call->arguments, file, &options, call->error) ||
        !choose_view(call, &view))
        return false;

    Task *task = task_start(((Workspace *)call->context)->tasks, &type, sizeof(Exporting));
    Exporting *exporting = task->state;
    const char *title = argument_text(call, "title", NULL);
    file = arena_string(&task->arena, bytes_of(file));
    *exporting = (Exporting){
        file,
        has_targets ? ARENA_NEW(&task->arena, Id, targets.count) : NULL,
        targets.count,
        options,
        (uint32_t)argument_integer(call, "keep", 0),
        {file, view, (PageNavigation)argument_option(call, "navigation", NAVIGATION_AUTO),
         (uint32_t)options.most_texture_side},
        {arena_string(&task->arena, title ? bytes_of(title) : path_stem(file))}};
    for (size_t i = 0; i < targets.count; i++)
        exporting->targets[i] = world_id(&call->scene->world, targets.items[i]);
    return true;
}

/* What a preset stands for, in the format of a file. */
static bool run_options(Call *call)
{
    ExportOptions options;
    if (!export_options_read(call->arguments, argument_text(call, "file", ""), &options,
                             call->error))
        return false;
    fields_write(&export_options_fields, fields_all(&export_options_fields), &options, NULL, NULL,
                 call->result);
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

#define EXPORT_ARGUMENTS                                                                           \
    {"file", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS}, {"title", ARG_TEXT},                    \
        {"camera", ARG_OBJECT}, {"view", ARG_BOOL},                                                \
    {                                                                                              \
        "navigation", ARG_OPTION, .options = navigations                                           \
    }

static const Command commands[] = {
    {"export", COMMAND_ACTION, run_export, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS(EXPORT_ARGUMENTS), .fields = &export_options_fields,
     .help = "Writes the scene, or the targets, in the format of the `file`'s extension, and gives "
             "what takes the room. The "
             "editor offers it as a download. A `preset` is the start for the options that make it "
             "smaller. A page opens "
             "through `camera`, or with the editor's `view`."},
    /* For the dialogs, whose host is to `keep` the files under a number, and for `convert`. */
    {"export.try", COMMAND_ACTION, run_export, COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS(EXPORT_ARGUMENTS, {"keep", ARG_INTEGER}, {"loose", ARG_BOOL}),
     .fields = &export_options_fields},
    {"export.options", COMMAND_QUERY, run_options,
     .arguments = ARGUMENTS({"file", ARG_TEXT, REQUIRED}), .fields = &export_options_fields},
    {"export.formats", COMMAND_QUERY, run_formats},
};

const CommandGroup export_commands = COMMAND_GROUP("Totals and export", commands);
