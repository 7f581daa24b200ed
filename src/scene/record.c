#include "scene/record.h"

#include "scene/prefab/overrides.h"

enum { RECORDED_COMPONENTS = COMPONENT_BIT(RECORDED_COMPONENT_COUNT) - 1 };

void *record_value(Record *record, Component component)
{
    return (uint8_t *)&record->values + component_types[component].offset;
}

const void *record_const_value(const Record *record, Component component)
{
    return record_value((Record *)record, component);
}

void *record_add(Record *record, Component component, const void *value)
{
    const ComponentType *type = &component_types[component];
    record->components |= COMPONENT_BIT(component);
    memory_copy_few(record_value(record, component), value ? value : type->fields->defaults,
                    type->size);
    return record_value(record, component);
}

void record_remove(Record *record, Component component)
{
    record->components &= ~COMPONENT_BIT(component);
}

void record_init_object(Record *record, Id id)
{
    record->id = id;
    record->components = 0;
    record_add(record, COMPONENT_NAME, NULL);
    record_add(record, COMPONENT_ENABLED, NULL);
    record_add(record, COMPONENT_TRANSFORM, NULL);
    record_add(record, COMPONENT_PARENT, NULL);
}

void record_init_settings(Record *record)
{
    record->id = SETTINGS_ID;
    record->components = 0;
    for (ComponentMask rest = SETTINGS_COMPONENTS; rest;)
        record_add(record, components_take(&rest), NULL);
}

Id record_home(const Record *record)
{
    return record_has(record, COMPONENT_HOME) ? record->values.home.document : SCENE_DOCUMENT;
}

void record_set_home(Record *record, Id document)
{
    record_add(record, COMPONENT_HOME, &(Home){document});
    if (document == SCENE_DOCUMENT)
        record_remove(record, COMPONENT_HOME);
}

void record_set_overrides(Record *record, const Overrides *overrides)
{
    record_add(record, COMPONENT_OVERRIDES, overrides);
    if (overrides_are_empty(overrides))
        record_remove(record, COMPONENT_OVERRIDES);
}

static bool overrides_equal(const Overrides *a, const Overrides *b)
{
    for (Component c = 0; c < INHERITED_COMPONENT_COUNT; c++) {
        if (a->fields[c] != b->fields[c])
            return false;
        if (a->fields[c] &&
            a->fields[c] & fields_differing(component_types[c].fields, overrides_const_value(a, c),
                                            overrides_const_value(b, c)))
            return false;
    }
    return a->added == b->added && a->removed == b->removed;
}

static bool component_equal(Component component, const void *a, const void *b)
{
    const ComponentType *type = &component_types[component];
    if (component == COMPONENT_OVERRIDES)
        return overrides_equal(a, b);
    return type->fields ? !fields_differing(type->fields, a, b) : memcmp(a, b, type->size) == 0;
}

bool record_equal(const Record *a, const Record *b)
{
    if (a->id != b->id || a->components != b->components)
        return false;
    for (ComponentMask rest = a->components; rest;) {
        Component c = components_take(&rest);
        if (!component_equal(c, record_const_value(a, c), record_const_value(b, c)))
            return false;
    }
    return true;
}

/* Of an entity with these components, those that come from a prefab. */
static ComponentMask derived_components(ComponentMask components)
{
    if (components & COMPONENT_BIT(COMPONENT_MEMBER))
        return INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) |
               COMPONENT_BIT(COMPONENT_INSTANCE);
    return components & COMPONENT_BIT(COMPONENT_INSTANCE) ? INHERITED_COMPONENTS : 0;
}

void record_read(const World *world, Id id, Record *record)
{
    Entity entity = world_find(world, id);
    ComponentMask components = world_components(world, entity);
    components &= RECORDED_COMPONENTS & ~derived_components(components);
    record->id = id;
    record->components = 0;
    while (components) {
        Component component = components_take(&components);
        record_add(record, component, world_get(world, entity, component));
    }
}

/* If its prefab still has this member, the instance must grow it again. */
static void tell_owner(World *world, const Member *member)
{
    Entity owner = world_find(world, member->owner);
    if (owner)
        world_mark(world, owner, COMPONENT_BIT(COMPONENT_INSTANCE));
}

Entity record_write(World *world, const Record *record)
{
    Entity entity = world_find(world, record->id);
    const Member *member = member_get(world, entity);
    if (member &&
        !(record_has(record, COMPONENT_MEMBER) && record->values.member.owner == member->owner))
        tell_owner(world, member);
    if (!record->components) {
        if (entity)
            world_destroy(world, entity);
        return NO_ENTITY;
    }
    entity = entity ? entity : world_create(world, record->id);
    if (is_member(world, entity) != record_has(record, COMPONENT_MEMBER))
        world_mark(world, entity, COMPONENT_BIT(COMPONENT_INSTANCE)); /* it may own members now */

    ComponentMask derived = derived_components(record->components);
    ComponentMask involved = record->components | world_components(world, entity);
    for (involved &= RECORDED_COMPONENTS & ~derived; involved;) {
        Component component = components_take(&involved);
        const void *current = world_get(world, entity, component);
        const void *wanted = record_const_value(record, component);
        if (!record_has(record, component))
            world_remove(world, entity, component);
        else if (!current || !component_equal(component, current, wanted))
            world_put(world, entity, component, wanted);
    }
    if (derived)
        world_mark(world, entity, COMPONENT_BIT(COMPONENT_OVERRIDES));
    return entity;
}

void record_list_push(RecordList *list, const Record *record)
{
    buffer_append(list, &record->id, sizeof record->id);
    buffer_append(list, &record->components, sizeof record->components);
    for (ComponentMask rest = record->components; rest;) {
        Component component = components_take(&rest);
        buffer_append(list, record_const_value(record, component), component_types[component].size);
    }
}

static void take(Bytes *rest, void *value, size_t size)
{
    memory_copy_few(value, bytes_slice(*rest, 0, size).data, size);
    *rest = bytes_skip(*rest, size);
}

bool record_list_next(Bytes *rest, Record *record)
{
    if (rest->size == 0)
        return false;
    take(rest, &record->id, sizeof record->id);
    take(rest, &record->components, sizeof record->components);
    for (ComponentMask untaken = record->components; untaken;) {
        Component component = components_take(&untaken);
        take(rest, record_value(record, component), component_types[component].size);
    }
    return true;
}
