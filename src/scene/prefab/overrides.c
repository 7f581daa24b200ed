#include "scene/prefab/overrides.h"

static void *overrides_value(Overrides *overrides, Component component)
{
    ASSERT(component < INHERITED_COMPONENT_COUNT);
    return (uint8_t *)&overrides->values + component_types[component].offset;
}

const void *overrides_const_value(const Overrides *overrides, Component component)
{
    return overrides_value((Overrides *)overrides, component);
}

void overrides_set(Overrides *overrides, Component component, FieldMask fields, const void *value)
{
    fields_copy(component_types[component].fields, fields, overrides_value(overrides, component),
                value);
    overrides->fields[component] |= fields;
}

void overrides_clear(Overrides *overrides, Component component)
{
    overrides->added &= ~COMPONENT_BIT(component);
    overrides->removed &= ~COMPONENT_BIT(component);
    overrides->fields[component] = 0;
}

bool overrides_are_empty(const Overrides *overrides)
{
    FieldMask any = overrides->added | overrides->removed;
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        any |= overrides->fields[component];
    return !any;
}

void overrides_merge(Overrides *overrides, const Overrides *upper)
{
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++) {
        if ((upper->added | upper->removed) & COMPONENT_BIT(component))
            overrides_clear(overrides, component);
        overrides_set(overrides, component, upper->fields[component],
                      overrides_const_value(upper, component));
    }
    overrides->added |= upper->added;
    overrides->removed |= upper->removed;
}

FieldMask overrides_own_fields(Component component)
{
    if (component == COMPONENT_TRANSFORM)
        return TRANSFORM_POSITION | TRANSFORM_ROTATION;
    return component == COMPONENT_NAME ? 1 : 0;
}

void overrides_inherit(World *world, Entity target, Entity source)
{
    static const Overrides none = {0};
    const Overrides *overrides = overrides_get(world, target);
    overrides = overrides ? overrides : &none;
    ComponentMask present = (world_components(world, source) & ~overrides->removed) |
                            overrides->added | CORE_COMPONENTS;

    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++) {
        if (!(present & COMPONENT_BIT(component))) {
            world_remove(world, target, component);
            continue;
        }
        /* An added component is the instance's own, even if the prefab later gets one too. */
        const FieldTable *table = component_types[component].fields;
        const void *base = overrides->added & COMPONENT_BIT(component)
                               ? NULL
                               : world_get(world, source, component);
        InheritedValues value; /* room for any one of them */
        memcpy(&value, base ? base : table->defaults, table->size);
        if (overrides->fields[component])
            fields_copy(table, overrides->fields[component], &value,
                        overrides_const_value(overrides, component));

        const void *current = world_get(world, target, component);
        if (!current || memcmp(current, &value, table->size) != 0)
            world_put(world, target, component, &value);
    }
}
