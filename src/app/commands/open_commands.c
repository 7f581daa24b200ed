/* Commands that open a scene, or start a new one. */
#include "base/text/path.h"
#include "document/open_scene.h"
#include "document/opening.h"
#include "edit/command/arguments.h"
#include "edit/objects.h"

static bool open_scene(Call *call, OpeningDesc wanted)
{
    wanted.discards = json_bool_or(json_get(call->arguments, "discard"), false);
    opening_start(call->context, wanted);
    return true;
}

static bool run_start(Call *call)
{
    OpenScene *open = call->context;
    const char *tab = argument_text(call, "tab", "");
    memory_free(open->journal.name);
    open->journal.name =
        memory_copy_string(arena_format(call->arena, JOURNAL_FOLDER "%s.ffjournal", tab));
    open->journal.is_unrestored = true;
    return open_scene(call, (OpeningDesc){.start = call->arguments});
}

static bool run_open_draft(Call *call)
{
    const OpenScene *open = call->context;
    const char *file = argument_text(call, "file", "");
    if (!open->journal.name || !path_has_extension(file, "ffjournal"))
        return error_set(call->error, "%s is not a draft", file);
    return open_scene(call, (OpeningDesc){.journal = file});
}

static bool run_open(Call *call)
{
    const OpenScene *open = call->context;
    const char *file = argument_text(call, "file", "");
    bool may_create = argument_bool(call, "create", false);
    if (!open->tasks->is_interactive && open->file.name)
        return error_set(call->error, "a script works on one scene, the one that --scene names");
    if (path_has_extension(file, "ffjournal"))
        return run_open_draft(call);
    return open_scene(call, (OpeningDesc){file, .may_create = may_create});
}

/* A script keeps its file, so there `new` is an edit that empties it. */
static bool clear_scene(Call *call)
{
    Scene *scene = call->scene;
    history_settle(call->history);
    scene_set_stage(scene, SCENE_DOCUMENT);
    history_begin(call->history, "New Scene");
    EntityArray tops = {0};
    for (Entity top = scene_node(scene, NO_ENTITY)->first_child; top;
         top = scene_node(scene, top)->next)
        array_push(&tops, top);
    objects_delete(call->history, &tops, call->error);
    array_free(&tops);
    for (Query q = world_query(&scene->world, COMPONENT_KEY); query_next(&q);)
        if (home_of(&scene->world, q.entity) == SCENE_DOCUMENT)
            edit_destroy(call->history, world_id(&scene->world, q.entity));

    Record settings;
    record_init_settings(&settings);
    edit_write(call->history, &settings);
    return history_commit(call->history, call->error);
}

static bool run_new(Call *call)
{
    if (!((const OpenScene *)call->context)->tasks->is_interactive)
        return clear_scene(call);
    return open_scene(call, (OpeningDesc){0});
}

static const Command commands[] = {
    {"new", COMMAND_ACTION, run_new, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments = ARGUMENTS({"discard", ARG_BOOL}),
     .help = "Starts a scene with no objects. In the editor, unsaved work is kept as a draft "
             "unless `discard` is true. In a script, it empties the script's scene."},
    {"open", COMMAND_ACTION, run_open, COMMAND_PUBLIC | COMMAND_AWAITS_OPENING,
     .arguments =
         ARGUMENTS({"file", ARG_TEXT, REQUIRED}, {"discard", ARG_BOOL}, {"create", ARG_BOOL}),
     .help = "In the editor, opens a scene by its path in the workspace. With `create`, it need "
             "not exist."},
    {"open.draft", COMMAND_ACTION, run_open_draft,
     .arguments = ARGUMENTS({"file", ARG_TEXT, REQUIRED}, {"discard", ARG_BOOL})},
    {"start", COMMAND_ACTION, run_start,
     .arguments = ARGUMENTS({"tab", ARG_TEXT, REQUIRED}, {"other_tabs", ARG_JSON, REQUIRED},
                            {"reloaded", ARG_BOOL, REQUIRED}, {"resume", ARG_TEXT, REQUIRED},
                            {"failed_starts", ARG_NUMBER})},
};

const CommandGroup open_commands = COMMAND_GROUP("Opening scenes", commands);
