/* Commands that select by rule, and that hide and lock. None of them changes the document. */
#include "edit/arguments.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

static bool is_within_reach(const Scene *scene, Entity entity)
{
    return !(scene_node(scene, entity)->flags & (NODE_HIDDEN | NODE_LOCKED));
}

/* Selects what clicks could: a model or prefab counts as one object, and a prefab being edited
 * as its parts. */
static void select_every(Scene *scene, uint32_t excluded_flags)
{
    const World *world = &scene->world;
    Entity root = scene_stage_root(scene);
    EntityArray chosen = {0};
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        bool is_inside = is_member(world, e) && instances_owner(world, e) != root;
        if (e != root && !is_inside && is_within_reach(scene, e) &&
            !(scene_node(scene, e)->flags & excluded_flags))
            array_push(&chosen, e);
    }
    selection_replace(scene, chosen.items, chosen.count);
    array_free(&chosen);
}

static bool run_select_all(Call *call)
{
    select_every(call->scene, 0);
    return true;
}

/* Appends `entity` and its ancestors, as far as the first that `marked` has already. */
static void mark_lineage(const Scene *scene, Entity entity, IdMap *marked, EntityArray *lineage)
{
    for (; entity && !id_map_get(marked, entity); entity = scene_node(scene, entity)->parent) {
        id_map_put(marked, entity, 1);
        array_push(lineage, entity);
    }
}

static bool run_invert(Call *call)
{
    /* An ancestor would bring the old selection along with it, so it stays out too. */
    Scene *scene = call->scene;
    EntityArray selected = {0};
    EntityArray lineage = {0};
    IdMap marked = {0};
    selection_get(scene, &selected);
    for (size_t i = 0; i < selected.count; i++)
        mark_lineage(scene, selected.items[i], &marked, &lineage);
    select_every(scene, NODE_SELECTED);
    for (size_t i = 0; i < lineage.count; i++)
        selection_set(scene, lineage.items[i], false);
    array_free(&selected);
    array_free(&lineage);
    id_map_free(&marked);
    return true;
}

/* The default material has the id 0, which a map can hold like any other. */
static void note_materials(const Scene *scene, Entity root, IdMap *materials)
{
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        const Mesh *mesh = scene_mesh(scene, e);
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++)
            id_map_put(materials, scene_part_material(scene, e, part), 1);
    }
}

static bool uses_any(const Scene *scene, Entity entity, const IdMap *materials)
{
    const Mesh *mesh = scene_mesh(scene, entity);
    for (uint32_t part = 0; mesh && part < mesh->part_count; part++)
        if (id_map_get(materials, scene_part_material(scene, entity, part)))
            return true;
    return false;
}

static bool run_select_material(Call *call)
{
    Scene *scene = call->scene;
    bool is_named = json_get(call->arguments, "material");
    Id material = 0;
    EntityArray examples = {0};
    if (is_named ? !argument_asset(call, "material", REFERS_TO_MATERIAL, &material)
                 : !argument_topmost_targets(call, &examples))
        return false;

    IdMap materials = {0};
    if (is_named)
        id_map_put(&materials, material, 1);
    for (size_t i = 0; i < examples.count; i++)
        note_materials(scene, examples.items[i], &materials);
    selection_clear(scene);
    Entity root = scene_stage_root(scene);
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        if (is_within_reach(scene, e) && uses_any(scene, e, &materials))
            selection_set(scene, e, true);
    id_map_free(&materials);
    return true;
}

static bool run_select_parent(Call *call)
{
    EntityArray targets;
    if (!argument_targets(call, &targets))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        Entity parent = scene_node(call->scene, targets.items[i])->parent;
        targets.items[i] = parent ? parent : targets.items[i];
    }
    selection_replace(call->scene, targets.items, targets.count);
    return true;
}

static bool run_select_children(Call *call)
{
    Scene *scene = call->scene;
    EntityArray targets;
    if (!argument_targets(call, &targets))
        return false;
    selection_clear(scene);
    for (size_t i = 0; i < targets.count; i++) {
        Entity first = scene_node(scene, targets.items[i])->first_child;
        if (!first)
            selection_set(scene, targets.items[i], true);
        for (Entity child = first; child; child = scene_node(scene, child)->next)
            if (scene_is_present(scene, child))
                selection_set(scene, child, true);
    }
    return true;
}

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
    {"select.all", COMMAND_ACTION, run_select_all, "", NULL,
     "Selects all that is neither hidden nor locked. An instance counts as one object."},
    {"select.invert", COMMAND_ACTION, run_invert, "", NULL,
     "The same, leaving out what was selected, with its ancestors and descendants."},
    {"select.material", COMMAND_ACTION, run_select_material, "material? target?", NULL,
     "Selects the objects that use `material`, or else any material of the targets."},
    {"select.parent", COMMAND_ACTION, run_select_parent, "target?", NULL,
     "Selects the targets' parents."},
    {"select.children", COMMAND_ACTION, run_select_children, "target?", NULL,
     "Selects the targets' children."},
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

const CommandGroup selection_commands = COMMAND_GROUP("Selecting, hiding and locking", commands);
