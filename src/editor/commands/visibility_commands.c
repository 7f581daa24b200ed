/* Commands that hide, isolate and lock. They set the editor's own tags, and change no document. */
#include "edit/command/arguments.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

static void clear_tag(Scene *scene, Tag tag)
{
    tags_clear(&scene->tags, &scene->world, tag);
}

/* What cannot be seen or clicked leaves the selection. */
static bool tag_targets(Call *call, Tag tag, const char *key)
{
    Scene *scene = call->scene;
    EntityArray targets;
    bool is_set = argument_bool(call, key, true);
    if (!argument_targets(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        Id id = world_id(&scene->world, targets.items[i]);
        tags_set(&scene->tags, &scene->world, id, tag, is_set);
        if (tag == TAG_HIDDEN)
            tags_set(&scene->tags, &scene->world, id, TAG_ISOLATED, false);
        if (is_set)
            selection_set(scene, targets.items[i], false);
    }
    return true;
}

static bool run_hide(Call *call)
{
    return tag_targets(call, TAG_HIDDEN, "hidden");
}

static bool run_lock(Call *call)
{
    return tag_targets(call, TAG_LOCKED, "locked");
}

static bool run_show_all(Call *call)
{
    clear_tag(call->scene, TAG_HIDDEN);
    clear_tag(call->scene, TAG_ISOLATED);
    return true;
}

static bool run_unlock_all(Call *call)
{
    clear_tag(call->scene, TAG_LOCKED);
    return true;
}

/* A bare light stays, so that what is isolated looks as it did. */
static void hide_unmarked_children(Scene *scene, Entity parent, const IdMap *marked)
{
    World *world = &scene->world;
    for (Entity e = scene_node(scene, parent)->first_child; e; e = scene_node(scene, e)->next) {
        bool is_bare_light = world_has(world, e, COMPONENT_LIGHT) && !scene_mesh(scene, e) &&
                             !scene_node(scene, e)->first_child;
        if (!id_map_get(marked, e) && !is_bare_light && !world_has(world, e, COMPONENT_HIDDEN))
            tags_set(&scene->tags, world, world_id(world, e), TAG_ISOLATED, true);
    }
}

static bool run_isolate(Call *call)
{
    bool is_ending = editor_is_isolating(call->context) && !json_get(call->arguments, "target");
    EntityArray targets = {0};
    if (!is_ending && !argument_topmost_targets(call, &targets))
        return false;
    clear_tag(call->scene, TAG_ISOLATED);

    IdMap marked = {0};
    EntityArray ancestors = {0};
    for (size_t i = 0; i < targets.count; i++) {
        id_map_put(&marked, targets.items[i], 1);
        mark_lineage(call->scene, scene_node(call->scene, targets.items[i])->parent, &marked,
                     &ancestors);
    }
    if (targets.count && scene_stage(call->scene) == SCENE_DOCUMENT)
        array_push(&ancestors, NO_ENTITY);
    for (size_t i = 0; i < ancestors.count; i++)
        hide_unmarked_children(call->scene, ancestors.items[i], &marked);
    id_map_free(&marked);
    array_free(&ancestors);
    return true;
}

static const Command commands[] = {
    {"hide", COMMAND_SELECT, run_hide, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"hidden", ARG_BOOL}),
     .help = "Hides objects in the editor, or shows them if `hidden` is false. Files and renders "
             "still have them."},
    {"show_all", COMMAND_ACTION, run_show_all, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "Shows every hidden object."},
    {"isolate", COMMAND_SELECT, run_isolate, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Hides all but the targets and the lights. Run again without a target, it brings the "
             "rest back."},
    {"lock", COMMAND_SELECT, run_lock, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"locked", ARG_BOOL}),
     .help = "Makes clicks pass through objects and edits of the selection spare them, or undoes "
             "that if `locked` is false."},
    {"unlock_all", COMMAND_ACTION, run_unlock_all, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "Unlocks every object."},
};

const CommandGroup visibility_commands = COMMAND_GROUP("Hiding and locking", commands);
