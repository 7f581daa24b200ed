#include "app/commands/conflict_list.h"

#include "base/json/field_json.h"
#include "document/open_scene.h"
#include "panels/asset_names.h"
#include "panels/colors.h"
#include "scene/merge/record_merge.h"

enum { MOST_LISTED = 200 };

const char *conflict_name(const Scene *scene, const Conflicts *conflicts, size_t index)
{
    Id id = conflicts->list.items[index].id;
    const char *name = scene_name(scene, world_find(&scene->world, id));
    if (id == SETTINGS_ID || name[0])
        return id == SETTINGS_ID ? "Scene settings" : name;
    Record mine, theirs;
    FlatRecord flat;
    conflicts_read(conflicts, index, &mine, &theirs);
    flat_record_init(&flat, mine.components ? &mine : &theirs);
    if (record_has(&flat.record, COMPONENT_KEY)) {
        const Key *key = &flat.record.values.key;
        name = scene_name(scene, world_find(&scene->world, key->target));
        return name[0] ? name : pool_string(&scene->pool, key->field);
    }
    return flat.given[COMPONENT_NAME]
               ? pool_string(&scene->pool, flat.record.values.inherited.name.text)
               : "A part of an instance";
}

static const char *reference_text(const Scene *scene, FieldReference kind, Id id)
{
    const char *name = id ? asset_name(scene, kind, id) : "None";
    return name ? name : "One that is not loaded";
}

static void append_value(Call *call, const Field *field, const void *owner, Buffer *text)
{
    const Pool *pool = &call->scene->pool;
    const void *value = field_const_value(field, owner);
    const float *numbers = value;
    if (field->type == FIELD_TEXT) {
        buffer_append_string(text, pool_string(pool, *(const Pooled *)value));
    } else if (field->type == FIELD_BOOL) {
        buffer_append_string(text, *(const bool *)value ? "On" : "Off");
    } else if (field->type == FIELD_ID) {
        buffer_append_string(text,
                             reference_text(call->scene, field->refers_to, *(const Id *)value));
    } else if (field->type == FIELD_ID_LIST) {
        Bytes ids = pool_bytes(pool, *(const Pooled *)value);
        for (size_t at = 0; at < ids.size; at += sizeof(Id)) {
            Id id;
            memcpy(&id, ids.data + at, sizeof id);
            buffer_format(text, "%s%s", at ? ", " : "",
                          reference_text(call->scene, field->refers_to, id));
        }
    } else if (field->type == FIELD_COLOR || field->type == FIELD_COLOR_ALPHA) {
        buffer_append_string(text, color_hex(numbers, call->arena));
        if (field->type == FIELD_COLOR_ALPHA && numbers[3] < 1)
            buffer_format(text, ", %.3g%% opaque", 100.0 * numbers[3]);
    } else if (field_float_count(field)) {
        for (size_t i = 0; i < field_float_count(field); i++)
            buffer_format(text, "%s%g", i ? ", " : "", numbers[i]);
    } else {
        field_write(field, owner, pool, &(JsonWriter){text});
    }
}

/* A NULL `owner` has no value of its own. */
static const char *value_text(Call *call, const Field *field, const void *owner)
{
    if (!owner)
        return "As in its prefab";
    Buffer text = {0};
    append_value(call, field, owner, &text);
    const char *copy = arena_string(call->arena, buffer_bytes(&text));
    buffer_free(&text);
    return copy;
}

static void write_row(Call *call, const char *label, const char *mine, const char *theirs)
{
    json_begin_object(call->result);
    json_write_string(json_key(call->result, "field"), label);
    json_write_string(json_key(call->result, "mine"), mine);
    json_write_string(json_key(call->result, "theirs"), theirs);
    json_end_object(call->result);
}

static void write_field(Call *call, const char *label, const Field *field, const void *mine,
                        const void *theirs)
{
    if (mine && theirs && field_equal(field, mine, theirs))
        return;
    if (field->type != FIELD_GROUP) {
        write_row(call, label, value_text(call, field, mine), value_text(call, field, theirs));
        return;
    }
    for (size_t i = 0; i < field->group->field_count; i++) {
        const Field *part = &field->group->fields[i];
        write_field(
            call, arena_format(call->arena, "%s: %s", label, part->label ? part->label : part->key),
            part, mine ? field_const_value(field, mine) : NULL,
            theirs ? field_const_value(field, theirs) : NULL);
    }
}

static const char *place_text(Call *call, const Parent *parent)
{
    Entity entity = world_find(&call->scene->world, parent->id);
    if (!parent->id)
        return "At the top level";
    return entity ? arena_format(call->arena, "In %s", scene_name(call->scene, entity))
                  : "In a deleted object";
}

static const char *presence_text(const FlatRecord *flat, Component component)
{
    if (component == COMPONENT_INSTANCE || component == COMPONENT_MEMBER)
        return flat->lacking & COMPONENT_BIT(component) ? "Not linked" : "Linked";
    return flat->lacking & COMPONENT_BIT(component) ? "Removed" : "Kept";
}

static const void *given_value(const FlatRecord *flat, Component component, size_t row)
{
    return flat->given[component] >> row & 1 ? record_const_value(&flat->record, component) : NULL;
}

static void write_component(Call *call, Component c, const FlatRecord *mine,
                            const FlatRecord *theirs)
{
    const ComponentType *type = &component_types[c];
    const char *title = type->label ? type->label : c == COMPONENT_ENABLED ? "Shown" : "Prefab";
    FieldMask differing = flat_record_differing(mine, theirs, c);
    if ((mine->lacking ^ theirs->lacking) & COMPONENT_BIT(c)) {
        write_row(call, title, presence_text(mine, c), presence_text(theirs, c));
    } else if (c == COMPONENT_PARENT && differing) {
        const Parent *a = &mine->record.values.parent, *b = &theirs->record.values.parent;
        if (a->id != b->id)
            write_row(call, "Parent", place_text(call, a), place_text(call, b));
        else
            write_row(call, "Place in the list", a->order < b->order ? "Higher" : "Lower",
                      a->order < b->order ? "Lower" : "Higher");
    } else {
        for (size_t i = 0; i < type->fields->field_count; i++) {
            const Field *field = &type->fields->fields[i];
            if (differing >> i & 1 && field->type != FIELD_QUAT) /* the angles say the same */
                write_field(call, field->label ? field->label : title, field,
                            given_value(mine, c, i), given_value(theirs, c, i));
        }
    }
}

static void flatten_as_shown(const Record *record, FlatRecord *flat)
{
    flat_record_init(flat, record);
    Transform *transform = &flat->record.values.inherited.transform;
    if (record_has(&flat->record, COMPONENT_TRANSFORM))
        transform->typed_degrees = transform_angles(transform);
}

static void write_fields(Call *call, Id id, size_t group_size)
{
    Record mine, theirs;
    record_read(&call->scene->world, id, &mine);
    conflicts_take_theirs(&call->history->conflicts, &mine, &theirs);
    if (!mine.components || !theirs.components) {
        const char *label = group_size > 1 ? "With all that is in it" : "All of it";
        write_row(call, label, mine.components ? "Kept" : "Deleted",
                  theirs.components ? "Kept" : "Deleted");
        return;
    }
    FlatRecord a, b;
    flatten_as_shown(&mine, &a);
    flatten_as_shown(&theirs, &b);
    for (Component c = 0; c < SAVED_COMPONENT_COUNT; c++)
        write_component(call, c, &a, &b);
}

static void write_conflict(Call *call, size_t index, size_t group_size)
{
    const Conflicts *conflicts = &call->history->conflicts;
    JsonWriter *writer = call->result;
    json_begin_object(writer);
    json_write_id(json_key(writer, "id"), conflicts->list.items[index].id);
    json_write_string(json_key(writer, "name"), conflict_name(call->scene, conflicts, index));
    json_write_string(json_key(writer, "file"),
                      open_scene_name_of(call->context, conflict_document(conflicts, index)));
    json_begin_array(json_key(writer, "fields"));
    write_fields(call, conflicts->list.items[index].id, group_size);
    json_end_array(writer);
    json_end_object(writer);
}

static bool run_conflicts(Call *call)
{
    const Conflicts *conflicts = &call->history->conflicts;
    size_t count = conflicts->list.count;
    U32Array leaders = conflicts_group(conflicts);

    /* By leader: how many of its group are open, and the one of them that stands for it. */
    uint32_t *sizes = ARENA_NEW(call->arena, uint32_t, count);
    uint32_t *shown = ARENA_NEW(call->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t leader = leaders.items[i];
        if (conflicts_is_open(conflicts, &call->scene->world, conflicts->list.items[i].id) &&
            (sizes[leader]++ == 0 || i == leader))
            shown[leader] = i;
    }
    json_begin_array(call->result);
    for (size_t i = 0, listed = 0; i < count && listed < MOST_LISTED; i++) {
        if (sizes[i]) {
            write_conflict(call, shown[i], sizes[i]);
            listed++;
        }
    }
    json_end_array(call->result);
    array_free(&leaders);
    return true;
}

static const Command commands[] = {
    {"conflicts", COMMAND_QUERY, run_conflicts, COMMAND_PUBLIC,
     .help = "Lists the first 200 things that both you and another writer have changed. Each has "
             "its `id`, `name` and `file`, and its disputed `fields` with both values as text."},
};

const CommandGroup conflict_list_commands = COMMAND_GROUP("Conflicts", commands);
