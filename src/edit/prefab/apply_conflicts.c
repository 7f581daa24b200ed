#include "edit/prefab/apply_conflicts.h"

#include "math/angles.h"

/* False if the difference would change nothing in `prefab`. */
static bool make_claim(const Scene *scene, Difference difference, Id prefab, Claim *claim)
{
    const World *world = &scene->world;
    Entity entity = world_find(world, difference.object);
    if (difference.kind == DIFFERENCE_ADDED_OBJECT)
        entity = scene_node(scene, entity)->parent;
    Entity target = differences_source_in(world, entity, prefab);
    if (!target || (difference.kind != DIFFERENCE_ADDED_OBJECT &&
                    !difference_can_apply(world, target, difference)))
        return false;
    Id copy = id_in_copy(prefab, world_id(world, target), world_id(world, entity));
    *claim = (Claim){difference, target, world_find(world, copy)};
    return true;
}

/* No `fields` stands for the component as a whole. */
static Id subject_in(Entity target, Component component, FieldMask fields)
{
    return id_derive(target, (Id)component << 32 | fields);
}

static Id subject_of(const Claim *claim)
{
    const Difference *difference = &claim->difference;
    return difference->kind == DIFFERENCE_ADDED_OBJECT
               ? difference->object
               : subject_in(claim->target, difference->component, difference->fields);
}

static const Claim *first_claim(const ApplyConflicts *conflicts, Id subject)
{
    uint32_t number = id_map_get(&conflicts->first_by_subject, subject);
    return number ? &conflicts->claims.items[number - 1] : NULL;
}

void apply_conflicts_add(ApplyConflicts *conflicts, const Scene *scene,
                         const Differences *differences, Id prefab)
{
    for (size_t i = 0; i < differences->count; i++) {
        Claim claim;
        if (!make_claim(scene, differences->items[i], prefab, &claim))
            continue;
        array_push(&conflicts->claims, claim);
        if (!first_claim(conflicts, subject_of(&claim)))
            id_map_put(&conflicts->first_by_subject, subject_of(&claim),
                       (uint32_t)conflicts->claims.count);
    }
}

/* For two differences with the same subject. */
static bool agree(const World *world, Difference a, Difference b)
{
    const void *first = world_get(world, world_find(world, a.object), a.component);
    const void *second = world_get(world, world_find(world, b.object), a.component);
    if (!first || !second)
        return first == second;
    if (a.component == COMPONENT_TRANSFORM && a.fields == TRANSFORM_ROTATION)
        return quat_same_rotation(((const Transform *)first)->pose.rotation,
                                  ((const Transform *)second)->pose.rotation);
    FieldMask differing = fields_differing(component_types[a.component].fields, first, second);
    return !(a.fields ? differing & a.fields : differing);
}

static void contest(ApplyConflicts *conflicts, const Claim *a, const Claim *b)
{
    id_map_put(&conflicts->contested, subject_of(a), 1);
    id_map_put(&conflicts->contested, subject_of(b), 1);
}

/* Another copy may take away the claim's component, its object, or one above that. */
static void check_removals(ApplyConflicts *conflicts, const Scene *scene, const Claim *claim)
{
    const Difference *difference = &claim->difference;
    const Claim *other =
        first_claim(conflicts, subject_in(claim->target, difference->component, 0));
    if (difference->fields && other && other->difference.kind == DIFFERENCE_REMOVED_COMPONENT)
        contest(conflicts, claim, other);
    if (difference->kind == DIFFERENCE_DELETED_OBJECT)
        return;
    for (Entity above = claim->target; above; above = scene_node(scene, above)->parent) {
        other = first_claim(conflicts, subject_in(above, COMPONENT_ENABLED, 1));
        if (other && other->difference.kind == DIFFERENCE_DELETED_OBJECT &&
            other->copy != claim->copy)
            contest(conflicts, claim, other);
    }
}

void apply_conflicts_find(ApplyConflicts *conflicts, const Scene *scene)
{
    const Claim *claims = conflicts->claims.items;
    for (size_t i = 0; i < conflicts->claims.count; i++) {
        const Claim *first = first_claim(conflicts, subject_of(&claims[i]));
        if (!agree(&scene->world, claims[i].difference, first->difference))
            contest(conflicts, &claims[i], first);
        check_removals(conflicts, scene, &claims[i]);
    }

    IdMap is_listed = {0};
    for (size_t i = 0; i < conflicts->claims.count; i++) {
        if (!id_map_get(&conflicts->contested, subject_of(&claims[i])) ||
            id_map_get(&is_listed, claims[i].copy))
            continue;
        if (!conflicts->copies.count)
            conflicts->example = claims[i];
        id_map_put(&is_listed, claims[i].copy, 1);
        array_push(&conflicts->copies, claims[i].copy);
    }
    id_map_free(&is_listed);
}

void apply_conflicts_filter(const ApplyConflicts *conflicts, const Scene *scene, Id prefab,
                            Entity preferred, Differences *differences)
{
    size_t kept = 0;
    for (size_t i = 0; i < differences->count; i++) {
        Claim claim;
        if (!make_claim(scene, differences->items[i], prefab, &claim) || claim.copy == preferred ||
            !id_map_get(&conflicts->contested, subject_of(&claim)))
            differences->items[kept++] = differences->items[i];
    }
    differences->count = kept;
}

void apply_conflicts_free(ApplyConflicts *conflicts)
{
    array_free(&conflicts->claims);
    array_free(&conflicts->copies);
    id_map_free(&conflicts->first_by_subject);
    id_map_free(&conflicts->contested);
}
