/* Commands that make, arrange, select and list objects. */
#include "assets/shapes.h"
#include "edit/command/arguments.h"
#include "edit/command/protection.h"
#include "edit/commands/unpack_notice.h"
#include "edit/objects.h"
#include "scene/selection.h"

enum {
    ADD_EMPTY = SHAPE_COUNT,
    ADD_POINT_LIGHT,
    ADD_SPOT_LIGHT,
    ADD_DIRECTIONAL_LIGHT,
    ADD_CAMERA
};

static const char *const shape_options[] = {
    "cube",  "sphere",      "plane",      "cylinder",          "cone",   "torus", "capsule",
    "empty", "point_light", "spot_light", "directional_light", "camera", NULL};

static const char *default_name(int32_t shape)
{
    static const char *const others[] = {"Empty", "Point Light", "Spot Light", "Sun", "Camera"};
    return shape < SHAPE_COUNT ? shape_name((Shape)shape) : others[shape - SHAPE_COUNT];
}

static void add_content(History *history, Entity entity, int32_t shape)
{
    if (shape < SHAPE_COUNT) {
        edit_add_component(history, entity, COMPONENT_MESH,
                           &(MeshRenderer){shape_mesh_id((Shape)shape)});
    } else if (shape == ADD_CAMERA) {
        edit_add_component(history, entity, COMPONENT_CAMERA, NULL);
    } else if (shape != ADD_EMPTY) {
        static const float intensities[] = {
            [LIGHT_POINT] = 10, [LIGHT_SPOT] = 40, [LIGHT_DIRECTIONAL] = 3};
        Light light = light_defaults;
        light.kind = (LightKind)(shape - ADD_POINT_LIGHT);
        light.intensity = intensities[light.kind];
        edit_add_component(history, entity, COMPONENT_LIGHT, &light);
    }
}

static bool run_add(Call *call)
{
    Scene *scene = call->scene;
    int32_t shape = ADD_EMPTY;
    const char *name = NULL;
    Entity parent = NO_ENTITY;
    Id material = 0;
    if (!argument_option(call, "shape", shape_options, &shape) ||
        !argument_text(call, "name", &name) || !argument_object(call, "parent", &parent) ||
        !argument_asset(call, "material", REFERS_TO_MATERIAL, &material))
        return false;
    if (material && shape >= SHAPE_COUNT)
        return error_set(call->error, "only a shape with a surface takes a material");

    Placement placement = placement_last(scene, parent);
    Pooled text = name ? pool_add_string(&scene->pool, name)
                       : name_index_distinct(&scene->names, &scene->pool, default_name(shape));
    Entity entity = objects_create(call->history, text, &placement);
    add_content(call->history, entity, shape);
    if (material)
        edit_add_component(call->history, entity, COMPONENT_MESH,
                           &(MeshRenderer){shape_mesh_id((Shape)shape),
                                           pool_add_ids(&scene->pool, (IdList){&material, 1})});
    if (!argument_pose(call, entity))
        return false;

    call->subject = pool_string(&scene->pool, text);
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
    const char *name = "Group";
    if (!argument_ordered_targets(call, &targets) || !argument_text(call, "name", &name))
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

    bool ok = objects_check_movable(scene, &(EntityArray){&group, 1}, call->error) &&
              call_reparent(call, &children, scene_node(scene, group)->parent, group);
    scene_update(scene);
    if (ok && children.count == child_count &&
        !(world_components(&scene->world, group) & OPTIONAL_COMPONENTS))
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

static bool run_select(Call *call)
{
    enum { REPLACE, ADD, REMOVE, TOGGLE };
    EntityArray targets;
    int32_t mode = REPLACE;
    if (!argument_targets(call, &targets) ||
        !argument_option(call, "mode", (const char *[]){"replace", "add", "remove", "toggle", NULL},
                         &mode))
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
    {"add", COMMAND_EDIT, run_add, "shape name? parent? position? angles? scale? shear? material?",
     "Add",
     "Adds and selects an object, and gives its id. `shape` is cube, sphere, plane, cylinder, "
     "cone, torus, capsule, empty, point_light, spot_light, directional_light or camera."},
    {"delete", COMMAND_EDIT, run_delete, "target?", "Delete",
     "Deletes objects with their descendants. A member of an instance is switched off."},
    {"duplicate", COMMAND_EDIT, run_duplicate, "target?", "Duplicate",
     "Copies objects in place, names the copies distinctly, selects them and gives their ids."},
    {"parent", COMMAND_EDIT, run_parent, "parent target? before?", "Move in Tree",
     "Moves objects under `parent` (null for the top level), before its child `before` or last. "
     "They keep their world poses. Moving a member unpacks its instance."},
    {"group", COMMAND_EDIT, run_group, "target? name?", "Group",
     "Puts objects under a new empty one at the middle of their underside, and gives its id."},
    {"ungroup", COMMAND_EDIT, run_ungroup, "target?", "Ungroup",
     "Moves an object's children up a level, and deletes it if it is empty."},
    {"select", COMMAND_SELECT, run_select, "target mode?", NULL,
     "Selects objects; `[]` clears. `mode` is replace, add, remove or toggle."},
    {"selection", COMMAND_QUERY, run_selection, "", NULL,
     "Gives `id`, `name` and `parent` of each selected object."},
    {"list", COMMAND_QUERY, run_list, "", NULL,
     "Gives `id`, `name` and `parent` of every object, in the tree's order."},
};

const CommandGroup object_commands = COMMAND_GROUP("Objects", commands);
