/* Commands that make, arrange, select and list objects. */
#include "edit/arrange/resize.h"
#include "edit/command/arguments.h"
#include "edit/command/protection.h"
#include "edit/commands/unpack_notice.h"
#include "edit/materials.h"
#include "edit/objects.h"
#include "edit/primitives.h"
#include "scene/selection.h"

static bool resize_new(Call *call, Entity entity)
{
    const Shape *shape = shape_get(&call->scene->world, entity);
    if (shape && shape->kind == SHAPE_TEXT)
        return error_set(call->error,
                         "size: a text has none until its letters have come. Resize it afterwards");
    scene_update(call->scene);
    return resize_objects(call->history, &(EntityArray){&entity, 1},
                          &(Resizing){argument_vec3(call, "size", VEC3(1, 1, 1))}, call->error);
}

static bool run_add(Call *call)
{
    Scene *scene = call->scene;
    Entity parent = NO_ENTITY;
    Id material = 0;
    int32_t shape = argument_option(call, "shape", PRIMITIVE_EMPTY);
    const char *name = argument_text(call, "name", NULL);
    if (!argument_object(call, "parent", &parent) ||
        !argument_asset(call, "material", REFERS_TO_MATERIAL, &material))
        return false;
    if (material && shape >= PRIMITIVE_EMPTY)
        return error_set(call->error, "only a shape with a surface takes a material");
    if (primitive_is_opening(shape) && !primitive_check_wall(scene, parent, call->error))
        return false;

    Entity entity = primitive_add(call->history, shape, name, parent);
    if (material)
        materials_choose_in(call->history, entity, "", 0, materials_choose_given, &material);
    if (!argument_pose(call, entity) ||
        (json_get(call->arguments, "size") && !resize_new(call, entity)))
        return false;

    call->subject = scene_name(scene, entity);
    selection_replace(scene, &entity, 1);
    json_write_id(call->result, world_id(&scene->world, entity));
    return true;
}

static bool run_delete(Call *call)
{
    EntityArray targets;
    return argument_deletable_targets(call, &targets) &&
           objects_delete(call->history, &targets, call->error);
}

static bool run_duplicate(Call *call)
{
    EntityArray targets;
    EntityArray copies = {0};
    bool ok = argument_topmost_targets(call, &targets) &&
              objects_duplicate(call->history, &targets, &copies, call->error);
    if (ok) {
        selection_replace(call->scene, copies.items, copies.count);
        result_ids(call, &copies);
    }
    array_free(&copies);
    return ok;
}

static bool run_parent(Call *call)
{
    EntityArray targets;
    Entity parent = NO_ENTITY;
    Entity before = NO_ENTITY;
    return argument_ordered_targets(call, &targets) && argument_object(call, "parent", &parent) &&
           argument_object(call, "before", &before) &&
           call_reparent(call, &targets, parent, before);
}

static bool run_group(Call *call)
{
    EntityArray targets;
    const char *name = argument_text(call, "name", "Group");
    if (!argument_ordered_targets(call, &targets))
        return false;
    if (targets.count == 0)
        return error_set(call->error, "there is nothing to group");
    Entity group = call_group(call, &targets, name);
    if (!group)
        return false;
    selection_replace(call->scene, &group, 1);
    json_write_id(call->result, world_id(&call->scene->world, group));
    return true;
}

/* A child that is spared stays where it is, and so does the group. */
static bool ungroup(Call *call, Entity group, EntityArray *freed)
{
    Scene *scene = call->scene;
    EntityArray children = {0};
    for (Entity child = scene_node(scene, group)->first_child; child;
         child = scene_node(scene, child)->next)
        if (scene_is_present(scene, child))
            array_push(&children, child);
    size_t child_count = children.count;
    if (child_count == 0)
        return error_set(call->error, "\"%s\" has no children", scene_name(scene, group));
    protection_filter(call, &children);
    if (mixer_find(&scene->mixer, group, COMPONENT_TRANSFORM))
        call_warn(call, "\"%.80s\" was animated, and its children no longer move with it.",
                  scene_name(scene, group));
    if (world_has(&scene->world, group, COMPONENT_PROPERTIES))
        call_warn(call, "The custom properties of \"%.80s\" do not pass to its children.",
                  scene_name(scene, group));
    if (scene_node(scene, group)->flags &
        ~scene_node(scene, scene_node(scene, group)->parent)->flags & NODE_UNRENDERED)
        call_warn(call, "\"%.80s\" was off in renders, and its children now show.",
                  scene_name(scene, group));

    bool ok = objects_check_movable(scene, &(EntityArray){&group, 1}, call->error) &&
              call_reparent(call, &children, scene_node(scene, group)->parent, group);
    scene_update(scene);
    if (ok && children.count == child_count &&
        !(world_components(&scene->world, group) & CONTENT_COMPONENTS))
        ok = objects_delete(call->history, &(EntityArray){&group, 1}, call->error);
    scene_update(scene);
    for (size_t i = 0; i < children.count; i++)
        array_push(freed, children.items[i]);
    array_free(&children);
    return ok;
}

static bool run_ungroup(Call *call)
{
    EntityArray targets;
    EntityArray freed = {0};
    bool ok = argument_topmost_targets(call, &targets);
    for (size_t i = 0; ok && i < targets.count; i++)
        ok = ungroup(call, targets.items[i], &freed);
    ok = ok && protection_check_any_left(call, &freed);
    if (ok)
        selection_replace(call->scene, freed.items, freed.count);
    array_free(&freed);
    return ok;
}

static const char *const mode_options[] = {"replace", "add", "remove", "toggle", NULL};

static bool run_select(Call *call)
{
    enum { REPLACE, ADD, REMOVE, TOGGLE };
    EntityArray targets;
    int32_t mode = argument_option(call, "mode", REPLACE);
    if (!argument_targets(call, &targets))
        return false;
    if (mode == REPLACE)
        selection_clear(call->scene);
    for (size_t i = 0; i < targets.count; i++) {
        bool was_selected = world_has(&call->scene->world, targets.items[i], COMPONENT_SELECTED);
        selection_set(call->scene, targets.items[i],
                      mode == TOGGLE ? !was_selected : mode != REMOVE);
    }
    return true;
}

static void write_object(Call *call, Entity entity)
{
    const Scene *scene = call->scene;
    json_begin_object(call->result);
    json_write_id(json_key(call->result, "id"), world_id(&scene->world, entity));
    json_write_string(json_key(call->result, "name"), scene_name(scene, entity));
    json_write_id(json_key(call->result, "parent"),
                  world_id(&scene->world, scene_node(scene, entity)->parent));
    json_end_object(call->result);
}

static bool run_selection(Call *call)
{
    EntityArray selected = {0};
    selection_get(call->scene, &selected);
    json_begin_array(call->result);
    for (size_t i = 0; i < selected.count; i++)
        write_object(call, selected.items[i]);
    json_end_array(call->result);
    array_free(&selected);
    return true;
}

static bool run_list(Call *call)
{
    Entity root = scene_stage_root(call->scene);
    json_begin_array(call->result);
    for (Entity entity = scene_first(call->scene, root); entity;
         entity = scene_next(call->scene, entity, root))
        write_object(call, entity);
    json_end_array(call->result);
    return true;
}

static const Command commands[] = {
    {"add", COMMAND_EDIT, run_add, COMMAND_PUBLIC, .label = "Add",
     .arguments = ARGUMENTS({"shape", ARG_OPTION, REQUIRED, .options = primitive_options},
                            {"name", ARG_NAME}, {"parent", ARG_OBJECT}, POSE_ARGUMENTS,
                            {"material", ARG_MATERIAL}, {"size", ARG_VEC3}),
     .help = "Adds and selects an object, and gives its id. `size` is as in `resize`. An opening, "
             "a door or a window cuts the wall that is its `parent`."},
    {"delete", COMMAND_EDIT, run_delete, COMMAND_PUBLIC, .label = "Delete",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Deletes objects with their descendants. A member of an instance is switched off."},
    {"duplicate", COMMAND_EDIT, run_duplicate, COMMAND_PUBLIC, .label = "Duplicate",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help =
         "Copies objects in place, names the copies distinctly, selects them and gives their ids."},
    {"parent", COMMAND_EDIT, run_parent, COMMAND_PUBLIC, .label = "Move in Tree",
     .arguments = ARGUMENTS({"parent", ARG_OBJECT, REQUIRED}, {"target", ARG_OBJECTS},
                            {"before", ARG_OBJECT}),
     .help = "Moves objects under `parent` (null for the top level), before its child `before` or "
             "last. They keep their world poses. Moving a member unpacks its instance."},
    {"group", COMMAND_EDIT, run_group, COMMAND_PUBLIC, .label = "Group",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}, {"name", ARG_NAME}),
     .help =
         "Puts objects under a new empty one at the middle of their underside, and gives its id."},
    {"ungroup", COMMAND_EDIT, run_ungroup, COMMAND_PUBLIC, .label = "Ungroup",
     .arguments = ARGUMENTS({"target", ARG_OBJECTS}),
     .help = "Moves an object's children up a level, and deletes it if it is empty."},
    {"select", COMMAND_SELECT, run_select, COMMAND_PUBLIC | COMMAND_AWAITS_SCENE,
     .arguments = ARGUMENTS({"target", ARG_OBJECTS, REQUIRED},
                            {"mode", ARG_OPTION, .options = mode_options}),
     .help = "Selects objects; `[]` clears. `mode` is replace, add, remove or toggle."},
    {"selection", COMMAND_QUERY, run_selection, COMMAND_PUBLIC,
     .help = "Gives `id`, `name` and `parent` of each selected object."},
    {"list", COMMAND_QUERY, run_list, COMMAND_PUBLIC,
     .help = "Gives `id`, `name` and `parent` of every object, in the tree's order."},
};

const CommandGroup object_commands = COMMAND_GROUP("Objects", commands);
