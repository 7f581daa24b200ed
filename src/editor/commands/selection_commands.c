/* Commands that select by rule. None of them changes the document. */
#include "edit/command/arguments.h"
#include "editor/editor_state.h"
#include "scene/selection.h"

/* Selects what clicks could: a model or prefab counts as one object, and a prefab being edited
 * as its parts. */
static void select_every(Scene *scene, uint32_t excluded_flags)
{
    const World *world = &scene->world;
    Entity root = scene_stage_root(scene);
    EntityArray chosen = {0};
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root)) {
        bool is_inside = is_member(world, e) && instances_owner(world, e) != root;
        if (e != root && !is_inside && is_editable(scene, e) &&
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
        if (is_editable(scene, e) && uses_any(scene, e, &materials))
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
        Entity target = targets.items[i];
        bool has_children = false;
        for (Entity e = scene_node(scene, target)->first_child; e; e = scene_node(scene, e)->next) {
            if (scene_is_present(scene, e)) {
                selection_set(scene, e, true);
                has_children = true;
            }
        }
        if (!has_children)
            selection_set(scene, target, true);
    }
    return true;
}

static const Command commands[] = {
    {"select.all", COMMAND_SELECT, run_select_all, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "Selects all that is neither hidden nor locked. An instance counts as one object."},
    {"select.invert", COMMAND_SELECT, run_invert, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .help = "The same, leaving out what was selected, with its ancestors and descendants."},
    {"select.material", COMMAND_SELECT, run_select_material, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"material", ARG_MATERIAL}, {"target", ARG_OBJECTS}),
     .help = "Selects the objects that use `material`, or else any material of the targets."},
    {"select.parent", COMMAND_SELECT, run_select_parent, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}), .help = "Selects the targets' parents."},
    {"select.children", COMMAND_SELECT, run_select_children, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}), .help = "Selects the targets' children."},
};

const CommandGroup selection_commands = COMMAND_GROUP("Selecting by rule", commands);
