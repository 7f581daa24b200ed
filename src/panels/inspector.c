/* What the Inspector shows for the selection, and the edits that its number fields
 * make. Its other controls use the public commands. */
#include "base/json/field_json.h"
#include "edit/command/arguments.h"
#include "edit/command/numbers.h"
#include "edit/edit.h"
#include "edit/prefab/differences.h"
#include "panels/asset_names.h"
#include "panels/field_rows.h"
#include "panels/tree.h"
#include "scene/animation/morph_weights.h"
#include "scene/selection.h"

/* Counting an instance's differences visits all its objects, at every step of a drag. */
enum { MOST_OBJECTS_COMPARED = 2000 };

static void put_active_first(const Scene *scene, EntityArray *entities)
{
    Entity active = selection_active(scene);
    for (size_t i = 1; i < entities->count; i++) {
        if (entities->items[i] == active) {
            entities->items[i] = entities->items[0];
            entities->items[0] = active;
        }
    }
}

/* The scene's settings, the material that "target" names, or the selection. */
static bool find_holders(Call *call, Component component, EntityArray *holders)
{
    const World *world = &call->scene->world;
    Id material = 0;
    if (SETTINGS_COMPONENTS & COMPONENT_BIT(component))
        *holders = single_target(call, scene_settings(call->scene));
    else if (component != COMPONENT_MATERIAL && !argument_targets(call, holders))
        return false;
    if (component == COMPONENT_MATERIAL) {
        if (!argument_asset(call, "target", REFERS_TO_MATERIAL, &material))
            return false;
        *holders = single_target(call, world_find(world, material));
    }
    put_active_first(call->scene, holders);

    bool all_have_it = holders->count > 0 && component_types[component].label;
    for (size_t i = 0; i < holders->count; i++)
        all_have_it &= world_has(world, holders->items[i], component);
    return all_have_it ||
           error_set(call->error, "there is no %s to show", component_types[component].key);
}

static bool is_small(const Scene *scene, Entity root)
{
    size_t count = 0;
    for (Entity entity = root; entity && count <= MOST_OBJECTS_COMPARED; count++)
        entity = hierarchy_next(&scene->hierarchy, entity, root);
    return count <= MOST_OBJECTS_COMPARED;
}

static const char *prefab_text(Call *call, Id prefab)
{
    const char *text = asset_text(call->scene, REFERS_TO_PREFAB, prefab, call->arena);
    return text ? text : "Missing prefab";
}

/* A variant is a prefab whose root is an instance of another prefab. A model is not one. */
static void write_variant_of(Call *call, Entity entity)
{
    const World *world = &call->scene->world;
    const PrefabInstance *base = instance_get(world, entity);
    if (base && is_prefab_root(world, entity) &&
        !world_has(world, world_find(world, base->prefab), COMPONENT_IMPORTED))
        json_write_string(json_key(call->result, "variant_of"), prefab_text(call, base->prefab));
}

static void write_instance(Call *call, Entity root)
{
    const Scene *scene = call->scene;
    JsonWriter *out = call->result;
    Id prefab = instance_get(&scene->world, root)->prefab;
    json_begin_object(out);
    json_write_id(json_key(out, "root"), world_id(&scene->world, root));
    json_write_id(json_key(out, "prefab"), prefab);
    json_write_string(json_key(out, "name"), prefab_text(call, prefab));
    write_variant_of(call, world_find(&scene->world, prefab));
    json_write_string(json_key(out, "icon"), tree_icon(scene, root));
    if (is_small(scene, root)) {
        Differences differences = {0};
        differences_find(scene, root, true, &differences);
        json_write_integer(json_key(out, "differences"), (int64_t)differences.count);
        array_free(&differences);
    }
    json_end_object(out);
}

static void write_heading(Call *call, const EntityArray *selected)
{
    const Scene *scene = call->scene;
    JsonWriter *out = call->result;
    Entity active = selected->items[0];
    const Overrides *overrides = overrides_get(&scene->world, active);
    json_write_id(json_key(out, "id"), world_id(&scene->world, active));
    json_write_integer(json_key(out, "count"), (int64_t)selected->count);
    json_write_string(json_key(out, "name"), scene_name(scene, active));
    json_write_bool(json_key(out, "renamed"), is_member(&scene->world, active) && overrides &&
                                                  overrides->fields[COMPONENT_NAME]);
    json_write_string(json_key(out, "icon"), tree_icon(scene, active));
    write_variant_of(call, active);
    Entity root = differences_instance(scene, active);
    if (root) {
        json_key(out, "instance");
        write_instance(call, root);
    }
}

/* Every component that objects can have. Only those that all the selected have come with `rows`. */
static void write_sections(Call *call, const EntityArray *selected)
{
    const World *world = &call->scene->world;
    JsonWriter *out = call->result;
    ComponentMask shared = INHERITED_COMPONENTS;
    for (size_t i = 0; i < selected->count; i++)
        shared &= world_components(world, selected->items[i]);
    const Overrides *overrides = overrides_get(world, selected->items[0]);

    json_begin_array(out);
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++) {
        ComponentMask bit = COMPONENT_BIT(component);
        bool is_addable = component_can_be_added(component);
        if (!component_types[component].label || !(is_addable || shared & bit))
            continue;
        json_begin_object(out);
        json_write_string(json_key(out, "key"), component_types[component].key);
        json_write_string(json_key(out, "label"), component_types[component].label);
        json_write_bool(json_key(out, "optional"), is_addable);
        json_write_bool(json_key(out, "added"), overrides && overrides->added & bit);
        if (shared & bit) {
            json_key(out, "rows");
            field_rows_write(call, selected, component);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

/* Null if nothing is selected. */
static bool run_selection(Call *call)
{
    EntityArray selected = {0};
    selection_get(call->scene, &selected);
    if (selected.count) {
        put_active_first(call->scene, &selected);
        json_begin_object(call->result);
        write_heading(call, &selected);
        json_key(call->result, "sections");
        write_sections(call, &selected);
        json_end_object(call->result);
    }
    array_free(&selected);
    return true;
}

static bool argument_path(Call *call, const char *key, FieldPath *path)
{
    const char *text = argument_text(call, key, "");
    return field_path_parse(text, path, call->error);
}

/* No rows, rather than an error, for what is gone: the page may ask once more after an undo. */
static bool run_rows(Call *call)
{
    FieldPath path;
    EntityArray holders;
    if (!argument_path(call, "component", &path))
        return false;
    if (find_holders(call, path.component, &holders))
        field_rows_write(call, &holders, path.component);
    else
        json_write_raw(call->result, bytes_of("[]"));
    return true;
}

static bool run_choices(Call *call)
{
    int32_t kind = argument_option(call, "kind", 0);
    asset_choices_write(call->scene, (FieldReference)kind, call->result);
    return true;
}

/* A value that `get` or `prefab.differences` gave, in a few words. */
static bool run_text(Call *call)
{
    FieldPath path;
    if (!argument_path(call, "field", &path))
        return false;
    Record storage = {0};
    void *component = record_add(&storage, path.component, NULL);
    if (!field_read(&path.leaf, json_get(call->arguments, "value"), &call->scene->pool, component,
                    call->error))
        return false;
    json_write_string(call->result, field_rows_text(call, &path.leaf, component));
    return true;
}

static double number_of(const Scene *scene, Entity entity, const FieldPath *path)
{
    if (path->member)
        return field_path_weight(scene, entity, path->member);
    Record storage;
    const void *value = field_const_value(
        &path->leaf, component_as_shown(scene, entity, path->component, &storage));
    return path->leaf.type == FIELD_INT ? (double)*(const int32_t *)value : *(const float *)value;
}

static bool set_number(Call *call, Entity entity, const FieldPath *path, double value)
{
    return field_path_set(call->history, entity, path,
                          &(Json){.number = value, .type = JSON_NUMBER}, call->error);
}

static bool begin_number_edit(Call *call, FieldPath *path, EntityArray *holders)
{
    if (!argument_path(call, "field", path) || !find_holders(call, path->component, holders))
        return false;
    for (size_t i = 0; i < holders->count; i++)
        if (!field_path_check(call->scene, holders->items[i], path, call->error))
            return false;
    if (path->member)
        path->leaf = morph_weight_field;
    if (!path->leaf.label || (path->leaf.type != FIELD_FLOAT && path->leaf.type != FIELD_INT))
        return error_set(call->error, "that field is not one number");
    history_relabel(call->history, "Set %s", path->leaf.label);
    return true;
}

/* The text is worked out for each object, so "+=1" moves each from where it is. */
static bool type_number(Call *call, const FieldPath *path, const EntityArray *holders)
{
    const char *text = argument_text(call, "text", NULL);
    for (size_t i = 0; text && i < holders->count; i++) {
        double value = number_of(call->scene, holders->items[i], path);
        if (!number_from_typing(&path->leaf, scene_unit(call->scene), text, value, &value,
                                call->error) ||
            !set_number(call, holders->items[i], path, value))
            return false;
    }
    return true;
}

static bool type_json(Call *call, const FieldPath *path)
{
    EntityArray holders;
    const Json *value =
        json_parse(bytes_of(argument_text(call, "text", "")), call->arena, call->error);
    bool ok = value && find_holders(call, path->component, &holders);
    for (size_t i = 0; ok && i < holders.count; i++)
        ok = field_path_set(call->history, holders.items[i], path, value, call->error);
    return ok;
}

static bool run_type(Call *call)
{
    FieldPath path;
    EntityArray holders;
    if (argument_path(call, "field", &path) && path.leaf.type == FIELD_JSON && !path.member)
        return type_json(call, &path);
    return begin_number_edit(call, &path, &holders) && type_number(call, &path, &holders);
}

/* Each preview replaces the last, so "steps" counts from the values before the drag. With "text",
 * it counts from what was typed. */
static bool run_scrub(Call *call)
{
    FieldPath path;
    EntityArray holders;
    float steps = argument_number(call, "steps", 0);
    bool is_fine = argument_bool(call, "fine", false);
    if (!begin_number_edit(call, &path, &holders) || !type_number(call, &path, &holders))
        return false;
    if (path.member) { /* a weight may be typed past the ends of its slider */
        path.leaf.min = 0;
        path.leaf.max = 1;
    }
    double distance = number_drag_distance(
        &path.leaf, number_of(call->scene, holders.items[0], &path), steps, is_fine);
    if (distance != 0) {
        for (size_t i = 0; i < holders.count; i++) {
            double value = number_of(call->scene, holders.items[i], &path) + distance;
            if (!set_number(call, holders.items[i], &path, number_fit(&path.leaf, value)))
                return false;
        }
    }
    return true;
}

/* Like `set`, and a metal-rough map also raises Metallic from zero. Scripts rely on `set` leaving
 * it, to use the map for roughness alone. */
static bool run_map(Call *call)
{
    FieldPath path;
    EntityArray holders;
    if (!argument_path(call, "field", &path) || !find_holders(call, path.component, &holders))
        return false;
    if (path.component != COMPONENT_MATERIAL)
        return error_set(call->error, "that field is not a material's");

    const World *world = &call->scene->world;
    Entity entity = holders.items[0];
    Material before = *(const Material *)world_get(world, entity, COMPONENT_MATERIAL);
    if (!field_path_set(call->history, entity, &path, json_get(call->arguments, "value"),
                        call->error))
        return false;
    Material after = *(const Material *)world_get(world, entity, COMPONENT_MATERIAL);
    Id image = after.maps[MAP_METALLIC_ROUGHNESS].image;
    if (image && image != before.maps[MAP_METALLIC_ROUGHNESS].image && after.metallic == 0)
        after.metallic = 1;
    edit_set(call->history, entity, COMPONENT_MATERIAL,
             fields_differing(&material_fields, &after, &before), &after);
    return true;
}

static const Command commands[] = {
    {"inspector.selection", COMMAND_QUERY, run_selection},
    {"inspector.rows", COMMAND_QUERY, run_rows,
     .arguments = ARGUMENTS({"component", ARG_TEXT, REQUIRED}, {"target", ARG_OBJECTS})},
    {"inspector.choices", COMMAND_QUERY, run_choices,
     .arguments = ARGUMENTS({"kind", ARG_OPTION, REQUIRED, .options = asset_kinds})},
    {"inspector.text", COMMAND_QUERY, run_text,
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED}, {"value", ARG_JSON, REQUIRED})},
    {"inspector.type", COMMAND_EDIT, run_type, .label = "Set",
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED}, {"text", ARG_TEXT, REQUIRED},
                            {"target", ARG_OBJECTS})},
    {"inspector.scrub", COMMAND_EDIT, run_scrub, .label = "Set",
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED},
                            {"steps", ARG_NUMBER, REQUIRED, .min = -1e6F, .max = 1e6F},
                            {"fine", ARG_BOOL}, {"text", ARG_TEXT}, {"target", ARG_OBJECTS})},
    {"inspector.map", COMMAND_EDIT, run_map, .label = "Set Map",
     .arguments = ARGUMENTS({"field", ARG_TEXT, REQUIRED}, {"value", ARG_VALUE, REQUIRED},
                            {"target", ARG_OBJECTS, REQUIRED})},
};

const CommandGroup inspector_commands = COMMAND_GROUP("Inspector", commands);
