#include "app/app.h"

#include "app/command_queue.h"
#include "app/commands/app_commands.h"
#include "edit/commands/edit_commands.h"
#include "io/notice.h"
#include "scene/animation/timeline.h"
#include "workspace/import/import_offers.h"
#include "workspace/loading.h"
#include "workspace/outlines.h"
#include "workspace/simplifying.h"
#include "workspace/texture_budget.h"

/* A phase may touch the history, which would end a drag. */
static bool is_dragging(void *app)
{
    return editor_is_dragging(((App *)app)->editor);
}

static void update_scene(void *app)
{
    scene_update(&((App *)app)->scene);
}

/* A task that fails may leave a model unfinished. */
static void resume_loading(void *app)
{
    loading_start(&((App *)app)->workspace);
}

static void offer_rescale(void *workspace, Id instance)
{
    import_offer_rescale(workspace, instance, NULL);
}

static void send_warning(void *tasks, const char *text)
{
    notice_send(tasks, NOTICE_WARNING, "%s", text);
}

App *app_create(const AppDesc *desc)
{
    App *app = NEW(App, 1);
    scene_init(&app->scene, desc->seed);
    app->scene.is_headless = desc->mode != APP_EDITOR;
    history_init(&app->history, &app->scene);
    commands_init(&app->commands, &app->history);
    edit_commands_register(&app->commands);
    app->commands.on_warning = send_warning;
    app->commands.warning_context = &app->tasks;
    app->editor = editor_create(&app->commands);
    editor_set_misfit_listener(app->editor, (MisfitListener){offer_rescale, &app->workspace});
    app->panels = panels_create(&app->commands);

    app->tasks = (Tasks){.is_interactive = desc->mode == APP_EDITOR,
                         .hooks = {is_dragging, update_scene, resume_loading, app},
                         .ids = {id_scramble(desc->seed + 1)}};
    workspace_init(&app->workspace, &app->tasks, &app->history);
    app->workspace.decodes_images = desc->decodes_images;
    app->workspace.texture_budget = desc->mode == APP_EDITOR ? TEXTURE_BUDGET_IN_A_PAGE : 0;
    open_scene_init(&app->open, &app->workspace, &app->commands, app->editor);
    app_commands_register(&app->commands, &app->open);
    return app;
}

void app_destroy(App *app)
{
    open_scene_free(&app->open);
    workspace_free(&app->workspace);
    tasks_free(&app->tasks);
    panels_destroy(app->panels);
    editor_destroy(app->editor);
    commands_free(&app->commands);
    history_free(&app->history);
    scene_free(&app->scene);
    memory_free(app);
}

RunOutcome app_run(App *app, Bytes command, uint32_t ticket, Buffer *result, Error *error)
{
    Arena arena = {0};
    const Json *json = json_parse(command, &arena, error);
    bool ok = json != NULL;
    size_t start = result->size;
    app->tasks.ticket = ticket;
    if (ok && !command_queue_hold(&app->open, json, command))
        ok = commands_run(&app->commands, json, result, error);
    arena_free(&arena);

    bool is_waiting = app->tasks.ticket != ticket;
    app->tasks.ticket = 0;
    if (is_waiting) {
        result->size = start;
        return RUN_WAITING;
    }
    return ok ? RUN_DONE : RUN_FAILED;
}

Request *app_next_request(App *app)
{
    outlines_ask(&app->workspace);
    simplifying_ask(&app->workspace);
    detail_levels_ask(&app->workspace.detail_levels, &app->scene.library, &app->tasks);
    Request *request = tasks_next_request(&app->tasks);
    if (request)
        return request;
    view_state_store(&app->open); /* only now, when all else has come to rest */
    return tasks_next_request(&app->tasks);
}

void app_update(App *app, double seconds)
{
    scene_update(&app->scene);
    playhead_advance(&app->scene, seconds);
    editor_update(app->editor, seconds);
}
