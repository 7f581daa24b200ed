/* Commands that hide, isolate and lock. They set the editor's own tags, and change no document. */
#include "edit/arguments.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

/* What cannot be seen or clicked leaves the selection, so that the next Delete spares it. */
static bool tag_targets(Call *call, Component tag, const char *key)
{
    EntityArray targets;
    bool is_set = true;
    if (!argument_targets(call, &targets) || !argument_bool(call, key, &is_set))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        world_set_tag(&call->scene->world, targets.items[i], tag, is_set);
        if (is_set)
            selection_set(call->scene, targets.items[i], false);
    }
    return true;
}

static void clear_tag(Scene *scene, Component tag)
{
    for (Query q = world_query(&scene->world, tag); query_next(&q);)
        world_remove(&scene->world, q.entity, tag);
}

static bool run_hide(Call *call)
{
    return tag_targets(call, COMPONENT_HIDDEN, "hidden");
}

static bool run_lock(Call *call)
{
    return tag_targets(call, COMPONENT_LOCKED, "locked");
}

static bool run_show_all(Call *call)
{
    ((Editor *)call->context)->isolated_away.count = 0;
    clear_tag(call->scene, COMPONENT_HIDDEN);
    return true;
}

static bool run_unlock_all(Call *call)
{
    clear_tag(call->scene, COMPONENT_LOCKED);
    return true;
}

static void end_isolation(Editor *editor)
{
    World *world = &editor->scene->world;
    while (editor->isolated_away.count) {
        Entity entity = world_find(world, array_pop(&editor->isolated_away));
        if (entity)
            world_set_tag(world, entity, COMPONENT_HIDDEN, false);
    }
}

/* A bare light stays, so that what is isolated looks as it did. */
static void hide_unmarked_children(Editor *editor, Entity parent, const IdMap *marked)
{
    Scene *scene = editor->scene;
    World *world = &scene->world;
    for (Entity e = scene_node(scene, parent)->first_child; e; e = scene_node(scene, e)->next) {
        bool is_bare_light = world_has(world, e, COMPONENT_LIGHT) && !scene_mesh(scene, e) &&
                             !scene_node(scene, e)->first_child;
        if (id_map_get(marked, e) || is_bare_light || world_has(world, e, COMPONENT_HIDDEN))
            continue;
        world_set_tag(world, e, COMPONENT_HIDDEN, true);
        array_push(&editor->isolated_away, world_id(world, e));
    }
}

static bool run_isolate(Call *call)
{
    Editor *editor = call->context;
    bool is_ending = editor->isolated_away.count && !json_get(call->arguments, "target");
    EntityArray targets = {0};
    if (!is_ending && !argument_topmost_targets(call, &targets))
        return false;
    end_isolation(editor);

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
        hide_unmarked_children(editor, ancestors.items[i], &marked);
    id_map_free(&marked);
    array_free(&ancestors);
    return true;
}

static const Command commands[] = {
    {"hide", COMMAND_ACTION, run_hide, "target? hidden?", NULL,
     "Hides objects in the editor, or shows them if `hidden` is false. Files and renders still "
     "have them."},
    {"show_all", COMMAND_ACTION, run_show_all, "", NULL, "Shows every hidden object."},
    {"isolate", COMMAND_ACTION, run_isolate, "target?", NULL,
     "Hides all but the targets and the lights. Run again without a target, it brings the rest "
     "back."},
    {"lock", COMMAND_ACTION, run_lock, "target? locked?", NULL,
     "Makes clicks pass through objects, or undoes that if `locked` is false."},
    {"unlock_all", COMMAND_ACTION, run_unlock_all, "", NULL, "Unlocks every object."},
};

const CommandGroup visibility_commands = COMMAND_GROUP("Hiding and locking", commands);
