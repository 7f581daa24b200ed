#include "edit/command/field_path.h"

#include "base/json/field_json.h"
#include "base/text/text.h"
#include "edit/command/lookup.h"
#include "edit/edit.h"
#include "scene/ordered_fields.h"

static bool report_keys(const FieldTable *table, Bytes key, Error *error)
{
    error_write(error, "there is no field \"%.*s\"; the fields are %s", (int)MIN(key.size, 60),
                (const char *)key.data, table->fields[0].key);
    for (size_t i = 1; i < table->field_count; i++)
        error_write(error, "%s, %s", error->message, table->fields[i].key);
    return false;
}

/* Narrows a vector or colour to one of its numbers. */
static bool enter_number(Field *leaf, Bytes key, Error *error)
{
    size_t count = leaf->type == FIELD_QUAT ? 0 : field_float_count(leaf);
    if (count > 1) {
        for (size_t i = 0; i < count; i++) {
            if (key.size == 1 &&
                (key.data[0] == (uint8_t) "xyzw"[i] || key.data[0] == (uint8_t) "rgba"[i])) {
                leaf->type = FIELD_FLOAT;
                leaf->offset += i * sizeof(float);
                return true;
            }
        }
    }
    return error_set(error, "\"%s\" has no part \"%.*s\"", leaf->key, (int)MIN(key.size, 60),
                     (const char *)key.data);
}

static bool enter(FieldPath *path, Bytes key, Error *error)
{
    if (path->leaf.type != FIELD_GROUP)
        return enter_number(&path->leaf, key, error);

    const FieldTable *table = path->leaf.group;
    const Field *field = fields_find(table, key);
    if (!field)
        return report_keys(table, key, error);
    if (table == component_types[path->component].fields)
        path->rows = fields_bit(table, field);
    size_t base = path->leaf.offset;
    path->leaf = *field;
    path->leaf.offset += base;
    return true;
}

bool field_path_parse(const char *text, FieldPath *path, Error *error)
{
    Bytes rest = bytes_of(text);
    *path = (FieldPath){0};
    if (!component_find(bytes_take_until(&rest, '.'), &path->component))
        return error_set(
            error,
            "there is no field \"%.100s\"; try the like of \"name\" or \"transform.position\"",
            text);

    const ComponentType *type = &component_types[path->component];
    path->rows = fields_all(type->fields);
    path->leaf = type->is_scalar
                     ? type->fields->fields[0]
                     : (Field){type->key, type->label, .type = FIELD_GROUP, .group = type->fields};
    while (rest.size)
        if (!enter(path, bytes_take_until(&rest, '.'), error))
            return false;

    path->is_angles =
        path->component == COMPONENT_TRANSFORM && strcmp(path->leaf.key, "angles") == 0;
    if (path->component == COMPONENT_TRANSFORM && path->rows & TRANSFORM_ROTATION)
        path->rows |= TRANSFORM_ROTATION;
    return true;
}

const char *component_restriction(Component component)
{
    static const char *const restrictions[COMPONENT_COUNT] = {
        [COMPONENT_ENABLED] = "only a member of an instance can be switched off",
        [COMPONENT_PARENT] = "the hierarchy is changed with `parent`",
        [COMPONENT_INSTANCE] = "instances are changed with the `prefab` commands",
        [COMPONENT_MEMBER] = "instances are changed with the `prefab` commands",
    };
    return restrictions[component];
}

void *component_as_shown(const Scene *scene, Entity entity, Component component, Record *scratch)
{
    scratch->components = 0;
    void *value = record_add(scratch, component, world_get(&scene->world, entity, component));
    if (component == COMPONENT_TRANSFORM)
        ((Transform *)value)->typed_degrees = transform_angles(value);
    return value;
}

void field_path_get(const Scene *scene, Entity entity, const FieldPath *path, JsonWriter *writer)
{
    Record scratch;
    field_write(&path->leaf, component_as_shown(scene, entity, path->component, &scratch),
                &scene->pool, writer);
}

static bool read_reference(const Scene *scene, const Field *field, const Json *json, Id *id,
                           Error *error)
{
    if (!json_is(json, JSON_STRING))
        return id_read(json, id, error);
    *id = lookup_asset(scene, field->refers_to, json->string, error);
    return *id != 0;
}

static bool read_leaf(Scene *scene, const Field *leaf, const Json *json, void *component,
                      FieldMask *given, Error *error);

static bool read_group(Scene *scene, const Field *group, const Json *json, void *component,
                       FieldMask *given, Error *error)
{
    for (size_t i = 0; i < json->count; i++) {
        const Json *member = &json->items[i];
        const Field *field = fields_find(group->group, bytes_of(member->key));
        if (!field)
            return report_keys(group->group, bytes_of(member->key), error);
        Field leaf = *field;
        leaf.offset += group->offset;
        if (!read_leaf(scene, &leaf, member, component, &(FieldMask){0}, error))
            return error_prefix(error, "%s", field->key);
        *given |= fields_bit(group->group, field);
    }
    return true;
}

/* Unlike a file, a command may name things, and may not have unknown keys. */
static bool read_leaf(Scene *scene, const Field *leaf, const Json *json, void *component,
                      FieldMask *given, Error *error)
{
    if (leaf->type == FIELD_GROUP && json_is(json, JSON_OBJECT))
        return read_group(scene, leaf, json, component, given, error);
    if (leaf->type == FIELD_ID)
        return read_reference(scene, leaf, json, field_value(leaf, component), error);
    if (leaf->type != FIELD_ID_LIST || !json_is(json, JSON_ARRAY))
        return field_read(leaf, json, &scene->pool, component, error);

    Id *ids = NEW(Id, json->count);
    bool ok = true;
    for (size_t i = 0; ok && i < json->count; i++)
        ok = read_reference(scene, leaf, &json->items[i], &ids[i], error);
    if (ok)
        *(Pooled *)field_value(leaf, component) =
            pool_add_ids(&scene->pool, (IdList){ids, json->count});
    memory_free(ids);
    return ok;
}

/* Of a transform's two forms of rotation, the one that was set decides the other. */
static FieldMask match_rotation(Transform *transform, const FieldPath *path, const Json *value)
{
    if (path->is_angles || (json_get(value, "angles") && !json_get(value, "rotation")))
        transform_set_angles(transform, transform->typed_degrees);
    else
        transform->typed_degrees = VEC3(0, 0, 0);
    return TRANSFORM_ROTATION;
}

/* A factor that was chosen along with its map stays. Returns the factors that changed. */
static FieldMask reveal_new_maps(Material *material, const Material *before, FieldMask chosen)
{
    Material revealed = *material;
    for (MapKind kind = 0; kind < MAP_COUNT; kind++)
        if (material->maps[kind].image && material->maps[kind].image != before->maps[kind].image)
            material_reveal_map(&revealed, kind);
    FieldMask raised = fields_differing(&material_fields, &revealed, material) & ~chosen;
    fields_copy(&material_fields, raised, material, &revealed);
    return raised;
}

static bool check_name(const Scene *scene, const Name *name, Error *error)
{
    return !text_is_blank(pool_bytes(&scene->pool, name->text)) ||
           error_set(error, "a name cannot be blank");
}

bool field_path_set(History *history, Entity entity, const FieldPath *path, const Json *value,
                    Error *error)
{
    Scene *scene = history->scene;
    const FieldTable *table = component_types[path->component].fields;
    Record scratch;
    void *component = component_as_shown(scene, entity, path->component, &scratch);
    FieldMask given = 0;
    if (!value)
        field_copy(&path->leaf, component, table->defaults);
    else if (!read_leaf(scene, &path->leaf, value, component, &given, error))
        return false;

    FieldMask rows = value && path->leaf.group == table ? given : path->rows;
    if ((path->component == COMPONENT_NAME && !check_name(scene, component, error)) ||
        !ordered_fields_check(path->component, component, rows, error))
        return false;

    rows |= ordered_fields_push(path->component, component, rows);
    if (path->component == COMPONENT_TRANSFORM && rows & TRANSFORM_ROTATION)
        rows |= match_rotation(component, path, value);
    if (path->component == COMPONENT_MATERIAL)
        rows |=
            reveal_new_maps(component, world_get(&scene->world, entity, COMPONENT_MATERIAL), rows);
    edit_set(history, entity, path->component, rows, component);
    return true;
}
