#include "edit/command/arguments.h"

#include "base/json/field_json.h"
#include "edit/command/labels.h"
#include "edit/command/lookup.h"
#include "edit/command/protection.h"
#include "edit/edit.h"
#include "scene/selection.h"

/* The command must have declared it with this type, and so it has been checked. */
static const Json *find_declared(const Call *call, const char *key, ArgumentType type,
                                 const Argument **argument)
{
    *argument = signature_find(call->command->arguments, key);
    const Json *json = json_get(call->arguments, key);
    ArgumentType declared = *argument ? (*argument)->type : type;
    ASSERT((*argument || !json) &&
           (declared == type || (declared == ARG_NAME && type == ARG_TEXT)));
    return json;
}

static void read_value(const Call *call, const char *key, ArgumentType type, void *value)
{
    const Argument *argument;
    const Json *json = find_declared(call, key, type, &argument);
    if (json && !json_is(json, JSON_NULL))
        signature_read(argument, json, value, call->error);
}

bool argument_bool(const Call *call, const char *key, bool fallback)
{
    read_value(call, key, ARG_BOOL, &fallback);
    return fallback;
}

float argument_number(const Call *call, const char *key, float fallback)
{
    read_value(call, key, ARG_NUMBER, &fallback);
    return fallback;
}

int32_t argument_integer(const Call *call, const char *key, int32_t fallback)
{
    read_value(call, key, ARG_INTEGER, &fallback);
    return fallback;
}

Vec3 argument_vec3(const Call *call, const char *key, Vec3 fallback)
{
    read_value(call, key, ARG_VEC3, &fallback);
    return fallback;
}

int32_t argument_option(const Call *call, const char *key, int32_t fallback)
{
    read_value(call, key, ARG_OPTION, &fallback);
    return fallback;
}

const char *argument_text(const Call *call, const char *key, const char *fallback)
{
    const Argument *argument;
    return json_string_or(find_declared(call, key, ARG_TEXT, &argument), fallback);
}

bool argument_read(Call *call, Argument argument, void *value)
{
    const Json *json = json_get(call->arguments, argument.key);
    return !json || signature_read(&argument, json, value, call->error);
}

bool argument_asset(Call *call, const char *key, FieldReference kind, Id *value)
{
    const Json *json = json_get(call->arguments, key);
    if (!json)
        return true;
    if (!json_is(json, JSON_STRING) && !json_is(json, JSON_NULL))
        return error_set(call->error, "%s: expected text but found %s", key, json_describe(json));
    *value =
        json_is(json, JSON_NULL) ? 0 : lookup_asset(call->scene, kind, json->string, call->error);
    return *value || json_is(json, JSON_NULL);
}

bool argument_object(Call *call, const char *key, Entity *value)
{
    Id id = world_id(&call->scene->world, *value);
    bool ok = argument_asset(call, key, REFERS_TO_OBJECT, &id);
    *value = world_find(&call->scene->world, id);
    return ok;
}

Id argument_as_id(const Call *call, const char *key)
{
    Id id = 0;
    id_parse(bytes_of(json_string_or(json_get(call->arguments, key), "")), &id);
    return id;
}

static bool find_named(Call *call, const Json *target, EntityArray *found)
{
    bool is_list = json_is(target, JSON_ARRAY);
    IdMap seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < (is_list ? target->count : 1); i++) {
        const Json *item = is_list ? &target->items[i] : target;
        if (!json_is(item, JSON_STRING)) {
            ok = error_set(call->error, "target: expected an id or a name but found %s",
                           json_describe(item));
            break;
        }
        Entity entity = lookup_object(call->scene, item->string, call->error);
        if (entity && !id_map_get(&seen, entity))
            array_push(found, entity);
        id_map_put(&seen, entity, 1);
        ok = entity != NO_ENTITY;
    }
    id_map_free(&seen);
    return ok;
}

static bool find_targets(Call *call, EntityArray *targets)
{
    const Json *target = json_get(call->arguments, "target");
    EntityArray found = {0};
    if (!target)
        selection_get(call->scene, &found);
    bool ok = target ? find_named(call, target, &found)
                     : found.count || error_set(call->error, "nothing is selected");
    *targets = (EntityArray){arena_copy(call->arena, found.items, found.count * sizeof(Entity)),
                             found.count, found.count};
    array_free(&found);
    return ok;
}

static bool find_topmost_targets(Call *call, EntityArray *targets)
{
    if (!find_targets(call, targets))
        return false;
    keep_topmost(call->scene, targets);
    return true;
}

static bool accept_targets(Call *call, EntityArray *targets,
                           void (*spare)(Call *call, EntityArray *targets))
{
    spare(call, targets);
    call->subject = label_of_objects(call->scene, targets, call->arena);
    return protection_check_any_left(call, targets);
}

bool argument_targets(Call *call, EntityArray *targets)
{
    return find_targets(call, targets) && accept_targets(call, targets, protection_filter);
}

bool argument_topmost_targets(Call *call, EntityArray *targets)
{
    return find_topmost_targets(call, targets) && accept_targets(call, targets, protection_filter);
}

bool argument_deletable_targets(Call *call, EntityArray *targets)
{
    return find_topmost_targets(call, targets) &&
           accept_targets(call, targets, protection_split_subtrees);
}

bool argument_whole_targets(Call *call, EntityArray *targets)
{
    return find_topmost_targets(call, targets) &&
           accept_targets(call, targets, protection_filter_subtrees);
}

bool argument_ordered_targets(Call *call, EntityArray *targets)
{
    if (!argument_topmost_targets(call, targets))
        return false;
    if (!json_get(call->arguments, "target"))
        sort_in_tree_order(call->scene, targets);
    return true;
}

bool argument_target(Call *call, Entity *target)
{
    EntityArray targets;
    if (!argument_targets(call, &targets))
        return false;
    if (targets.count != 1)
        return error_set(call->error, "it needs one object, not %zu", targets.count);
    *target = targets.items[0];
    return true;
}

EntityArray single_target(Call *call, Entity entity)
{
    call->subject = label_of_objects(call->scene, &(EntityArray){&entity, 1}, call->arena);
    return (EntityArray){arena_copy(call->arena, &entity, sizeof entity), 1, 1};
}

void result_ids(Call *call, const EntityArray *entities)
{
    bool is_list = entities->count != 1 || json_is(json_get(call->arguments, "target"), JSON_ARRAY);
    if (is_list)
        json_begin_array(call->result);
    for (size_t i = 0; i < entities->count; i++)
        json_write_id(call->result, world_id(&call->scene->world, entities->items[i]));
    if (is_list)
        json_end_array(call->result);
}

bool argument_pose(Call *call, Entity entity)
{
    const FieldTable *table = component_types[COMPONENT_TRANSFORM].fields;
    Transform transform = {POSE_IDENTITY};
    FieldMask given = 0;
    for (size_t i = 0; i < table->field_count; i++) {
        const Field *field = &table->fields[i];
        const Json *json = json_get(call->arguments, field->key);
        if (json && !field_read(field, json, NULL, &transform, call->error))
            return error_prefix(call->error, "%s", field->key);
        given |= json ? fields_bit(table, field) : 0;
    }
    transform_set_angles(&transform, transform.typed_degrees);
    given |= given & TRANSFORM_ROTATION ? TRANSFORM_ROTATION : 0;
    edit_set(call->history, entity, COMPONENT_TRANSFORM, given, &transform);
    return true;
}
