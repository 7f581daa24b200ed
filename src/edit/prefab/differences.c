#include "edit/prefab/differences.h"

#include "edit/objects.h"
#include "edit/prefab/prefab.h"
#include "edit/subtree.h"
#include "scene/prefab/overrides.h"
#include "scene/selection.h"

Entity differences_instance(const Scene *scene, Entity entity)
{
    while (entity && !is_inheriting(&scene->world, entity))
        entity = scene_node(scene, entity)->parent;
    return instances_owner(&scene->world, entity);
}

static void find_in_component(const World *world, Entity entity, Component component,
                              Differences *differences)
{
    const Overrides *overrides = overrides_get(world, entity);
    Difference difference = {DIFFERENCE_FIELDS, world_id(world, entity), component};
    if ((overrides->added | overrides->removed) & COMPONENT_BIT(component)) {
        difference.kind = overrides->added & COMPONENT_BIT(component)
                              ? DIFFERENCE_ADDED_COMPONENT
                              : DIFFERENCE_REMOVED_COMPONENT;
        array_push(differences, difference);
        return;
    }
    if (!world_has(world, entity, component))
        difference.kind = DIFFERENCE_LOST_FIELDS;
    else if (component == COMPONENT_ENABLED && !overrides->values.enabled.is_on)
        difference.kind = DIFFERENCE_DELETED_OBJECT;

    FieldMask rest = overrides->fields[component];
    if (is_instance_root(world, entity))
        rest &= ~overrides_own_fields(component);
    for (; rest; rest &= ~difference.fields) {
        difference.fields = rest & -rest; /* the lowest bit */
        if (component == COMPONENT_TRANSFORM && difference.fields & TRANSFORM_ROTATION)
            difference.fields = TRANSFORM_ROTATION;
        array_push(differences, difference);
    }
}

/* Returns whether `part` belongs to the instance. If not, it was added, with all that is below it.
 */
static bool find_in_part(const Scene *scene, Entity owner, Entity part, Differences *differences)
{
    const World *world = &scene->world;
    if (instances_owner(world, part) != owner) {
        if (instances_owner(world, scene_node(scene, part)->parent) == owner)
            array_push(differences, (Difference){DIFFERENCE_ADDED_OBJECT, world_id(world, part)});
        return false;
    }
    if (overrides_get(world, part))
        for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
            find_in_component(world, part, component, differences);
    return true;
}

static void find_orphans(const World *world, Entity owner, Differences *differences)
{
    for (Query q = world_query(world, COMPONENT_ORPHAN); query_next(&q);)
        if (is_orphan(world, q.entity) && overrides_get(world, q.entity) &&
            instances_owner(world, q.entity) == owner)
            array_push(differences,
                       (Difference){DIFFERENCE_LOST_OBJECT, world_id(world, q.entity)});
}

void differences_find(const Scene *scene, Entity entity, bool is_deep, Differences *differences)
{
    const World *world = &scene->world;
    Entity owner = differences_instance(scene, entity);
    if (is_orphan(world, entity))
        array_push(differences, (Difference){DIFFERENCE_LOST_OBJECT, world_id(world, entity)});
    if (!owner || !is_object(world, entity))
        return;
    if (!is_deep) {
        find_in_part(scene, owner, entity, differences);
        return;
    }

    for (Entity part = entity; part;)
        part = find_in_part(scene, owner, part, differences)
                   ? hierarchy_next(&scene->hierarchy, part, entity)
                   : hierarchy_skip(&scene->hierarchy, part, entity);
    if (entity == owner)
        find_orphans(world, owner, differences);
}

void differences_levels(const Scene *scene, Entity entity, IdArray *prefabs)
{
    const World *world = &scene->world;
    while (entity && !is_inheriting(world, entity))
        entity = scene_node(scene, entity)->parent;
    for (int level = 0;
         level < PREFAB_MAX_NESTING && (entity = instances_source(world, entity)) != NO_ENTITY;
         level++)
        if (!world_has(world, world_find(world, home_of(world, entity)), COMPONENT_IMPORTED))
            array_push(prefabs, home_of(world, entity));
}

static void drop_override(History *history, Entity entity, Difference difference)
{
    const World *world = &history->scene->world;
    if (!overrides_get(world, entity))
        return;
    Overrides overrides = edit_overrides_of(world, entity);
    FieldMask kept =
        is_instance_root(world, entity) ? overrides_own_fields(difference.component) : 0;
    if (difference.kind == DIFFERENCE_LOST_OBJECT)
        overrides = (Overrides){0};
    else if (difference.fields)
        overrides.fields[difference.component] &= ~difference.fields | kept;
    else
        overrides_clear(&overrides, difference.component);
    edit_set_overrides(history, entity, &overrides);
}

bool differences_revert(History *history, const Differences *differences, Error *error)
{
    EntityArray added = {0};
    for (size_t i = 0; i < differences->count; i++) {
        Entity entity = world_find(&history->scene->world, differences->items[i].object);
        if (differences->items[i].kind == DIFFERENCE_ADDED_OBJECT)
            array_push(&added, entity);
        else
            drop_override(history, entity, differences->items[i]);
    }
    bool ok = objects_delete(history, &added, error);
    array_free(&added);
    return ok;
}

Entity differences_source_in(const World *world, Entity entity, Id prefab)
{
    for (int level = 0; entity && level <= PREFAB_MAX_NESTING; level++) {
        entity = instances_source(world, entity);
        if (home_of(world, entity) == prefab)
            return entity;
    }
    return NO_ENTITY;
}

static void apply_added_object(History *history, Entity entity, Id prefab)
{
    Scene *scene = history->scene;
    const World *world = &scene->world;
    Entity parent = scene_node(scene, entity)->parent;
    Entity target = differences_source_in(world, parent, prefab);
    if (!target)
        return;

    Id owner = world_id(world, instances_owner(world, parent));
    Id head = id_in_copy(prefab, world_id(world, target), world_id(world, parent));
    RecordList records = {0};
    subtrees_copy(scene, &(EntityArray){&entity, 1}, &records);
    history_touch(history, world_id(world, target));
    prefab_absorb(history, &records, prefab, owner, head, world_id(world, target));
    buffer_free(&records);
}

static void apply_override(History *history, Entity entity, Entity target, Difference difference)
{
    const World *world = &history->scene->world;
    Component component = difference.component;
    Overrides overrides = edit_overrides_of(world, entity);
    if (difference.kind == DIFFERENCE_REMOVED_COMPONENT)
        edit_remove_component(history, target, component);
    else if (!world_has(world, target, component) || difference.kind == DIFFERENCE_ADDED_COMPONENT)
        edit_add_component(history, target, component, world_get(world, entity, component));
    else if (difference.kind == DIFFERENCE_FIELDS || is_member(world, target))
        edit_set(history, target, component, difference.fields & overrides.fields[component],
                 overrides_const_value(&overrides, component));

    /* The levels in between would hide the new value. */
    for (Entity level = entity; level != target; level = instances_source(world, level)) {
        drop_override(history, level, difference);
        Overrides hiding = edit_overrides_of(world, level);
        if (hiding.added & COMPONENT_BIT(component)) {
            hiding.added &= ~COMPONENT_BIT(component);
            edit_set_overrides(history, level, &hiding);
        }
    }
}

bool difference_can_apply(const World *world, Entity target, Difference difference)
{
    if (!target || difference.kind == DIFFERENCE_LOST_FIELDS ||
        difference.kind == DIFFERENCE_LOST_OBJECT)
        return false;
    return !is_prefab_root(world, target) ||
           (difference.component != COMPONENT_ENABLED &&
            !(difference.fields & overrides_own_fields(difference.component)));
}

static bool is_shape_of_root(const World *world, Entity target, Difference difference)
{
    return difference.component == COMPONENT_TRANSFORM && is_prefab_root(world, target);
}

bool differences_apply(History *history, const Differences *differences, Id prefab, Error *error)
{
    Scene *scene = history->scene;
    EntityArray deleted = {0};
    for (size_t i = 0; i < differences->count; i++) {
        Difference difference = differences->items[i];
        Entity entity = world_find(&scene->world, difference.object);
        Entity target = differences_source_in(&scene->world, entity, prefab);
        if (difference.kind == DIFFERENCE_ADDED_OBJECT ||
            !difference_can_apply(&scene->world, target, difference))
            continue;
        if (is_shape_of_root(&scene->world, target, difference) &&
            objects_offsets_stretch(scene, entity))
            prefab_take_shape(history, target, entity);
        else
            apply_override(history, entity, target, difference);
        if (difference.kind == DIFFERENCE_DELETED_OBJECT)
            array_push(&deleted, target);
    }
    keep_topmost(scene, &deleted);
    bool ok = objects_delete(history, &deleted, error);
    array_free(&deleted);

    for (size_t i = 0; ok && i < differences->count; i++)
        if (differences->items[i].kind == DIFFERENCE_ADDED_OBJECT)
            apply_added_object(history, world_find(&scene->world, differences->items[i].object),
                               prefab);
    return ok;
}
