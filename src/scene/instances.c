#include "scene/instances.h"

#include "scene/overrides.h"

typedef struct {
    EntityArray changed, all; /* of the prefab's objects */
    bool is_wanted_whole;
} PrefabWork;

/* One round follows one batch of changes, and so one level of nesting. */
typedef struct {
    World *world;
    Instances *instances;
    IdMap work_by_prefab; /* 1 + an index into `work` */
    ARRAY(PrefabWork) work;
    IdMap renewed; /* the ids of instances that must be expanded whole */
    bool may_grow;
} Round;

enum {
    COPIED_COMPONENTS = INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) |
                        COMPONENT_BIT(COMPONENT_INSTANCE) | COMPONENT_BIT(COMPONENT_HOME),
};

Entity instances_owner(const World *world, Entity entity)
{
    const Member *member = member_get(world, entity);
    Entity owner = member ? world_find(world, member->owner) : entity;
    return is_instance_root(world, owner) ? owner : NO_ENTITY;
}

Entity instances_source(const World *world, Entity entity)
{
    Entity owner = instances_owner(world, entity);
    if (!owner)
        return NO_ENTITY;
    Id prefab = instance_get(world, owner)->prefab;
    Entity source =
        world_find(world, id_in_copy(world_id(world, entity), world_id(world, owner), prefab));
    return prefab && is_object(world, source) && home_of(world, source) == prefab ? source
                                                                                  : NO_ENTITY;
}

static void put_if_different(World *world, Entity entity, Component component, const void *value)
{
    const void *current = world_get(world, entity, component);
    if (!current || fields_differing(component_types[component].fields, current, value))
        world_put(world, entity, component, value);
}

/* Who has the id of `entity`: itself, the instance that expands to it, or nobody. */
static Entity claimant_of(const World *world, Entity entity)
{
    if (!is_member(world, entity))
        return entity;
    return instances_source(world, entity) ? instances_owner(world, entity) : NO_ENTITY;
}

static bool is_shadowed(const Round *round, Entity owner, Entity holder)
{
    Entity claimant = claimant_of(round->world, holder);
    if (!claimant || claimant == owner)
        return false;
    id_map_put(&round->instances->shadows, world_id(round->world, holder), claimant);
    return true;
}

/* Makes or refreshes the object of the instance `owner` that copies `source`. */
static void copy_object(const Round *round, Entity owner, Entity source)
{
    World *world = round->world;
    Id prefab = home_of(world, source);
    Id owner_id = world_id(world, owner);
    Id id = id_in_copy(world_id(world, source), prefab, owner_id);
    Entity entity = world_find(world, id);
    if (entity == owner)
        overrides_inherit(world, owner, source);
    if (entity == owner || id == 0 || is_shadowed(round, owner, entity))
        return;
    entity = entity ? entity : world_create(world, id);

    put_if_different(world, entity, COMPONENT_MEMBER, &(Member){owner_id});
    if (home_of(world, entity) != home_of(world, owner))
        world_put(world, entity, COMPONENT_HOME, &(Home){home_of(world, owner)});
    Parent parent = *parent_get(world, source);
    parent.id = id_in_copy(parent.id ? parent.id : prefab, prefab, owner_id);
    put_if_different(world, entity, COMPONENT_PARENT, &parent);

    const Instance *nested = instance_get(world, source);
    if (nested)
        put_if_different(world, entity, COMPONENT_INSTANCE, &(Instance){nested->prefab});
    else
        world_remove(world, entity, COMPONENT_INSTANCE);
    world_set_tag(world, entity, COMPONENT_ORPHAN, false);
    overrides_inherit(world, entity, source);
}

static PrefabWork *work_for(Round *round, Id prefab)
{
    uint32_t number = id_map_get(&round->work_by_prefab, prefab);
    if (!number) {
        array_push(&round->work, (PrefabWork){0});
        number = (uint32_t)round->work.count;
        id_map_put(&round->work_by_prefab, prefab, number);
    }
    return &round->work.items[number - 1];
}

static void renew(Round *round, Entity owner)
{
    id_map_put(&round->renewed, world_id(round->world, owner), 1);
    work_for(round, instance_get(round->world, owner)->prefab)->is_wanted_whole = true;
    round->may_grow = true;
}

/* An entity's own record was written, so its inherited components may be stale. */
static void follow_record(const Round *round, Entity entity)
{
    World *world = round->world;
    Entity source = instances_source(world, entity);
    if (source)
        copy_object(round, instances_owner(world, entity), source);
    else if (is_instance_root(world, entity))
        overrides_inherit(world, entity, NO_ENTITY);
}

/* Returns whether the change may have left members without an owner or a source. */
static bool note_change(Round *round, Change change)
{
    World *world = round->world;
    Entity entity = change.entity;
    bool owner_changed = change.components & COMPONENT_BIT(COMPONENT_INSTANCE);
    bool record_changed = change.components & COMPONENT_BIT(COMPONENT_OVERRIDES);
    if (owner_changed && is_instance_root(world, entity))
        renew(round, entity);
    if (record_changed && is_inheriting(world, entity))
        follow_record(round, entity);

    Id home = home_of(world, entity);
    if (home != SCENE_DOCUMENT && is_object(world, entity) &&
        change.components & COPIED_COMPONENTS) {
        array_push(&work_for(round, home)->changed, entity);
        round->may_grow |= (change.components & COMPONENT_BIT(COMPONENT_HOME)) != 0;
    }
    bool left_a_prefab =
        !is_object(world, entity) && change.components & COMPONENT_BIT(COMPONENT_TRANSFORM) &&
        (home != SCENE_DOCUMENT || change.components & COMPONENT_BIT(COMPONENT_HOME));
    bool lacks_source =
        record_changed && is_member(world, entity) && !instances_source(world, entity);
    return owner_changed || left_a_prefab || lacks_source;
}

static void gather_whole_prefabs(Round *round)
{
    for (Query q = world_query(round->world, COMPONENT_HOME); query_next(&q);) {
        uint32_t number = id_map_get(&round->work_by_prefab, ((const Home *)q.value)->document);
        PrefabWork *work = number ? &round->work.items[number - 1] : NULL;
        if (work && work->is_wanted_whole && is_object(round->world, q.entity))
            array_push(&work->all, q.entity);
    }
}

static void expand(Round *round, const PrefabGraph *graph)
{
    World *world = round->world;
    if (round->renewed.count)
        gather_whole_prefabs(round);

    /* Copying adds and removes Instance components, so it cannot happen inside their query. */
    EntityArray owners = {0};
    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);) {
        Id prefab = ((const Instance *)q.value)->prefab;
        if (!is_member(world, q.entity) && id_map_get(&round->work_by_prefab, prefab) &&
            prefab_graph_allows(graph, prefab))
            array_push(&owners, q.entity);
    }
    while (owners.count) {
        Entity owner = array_pop(&owners);
        PrefabWork *work = work_for(round, instance_get(world, owner)->prefab);
        const EntityArray *sources =
            id_map_get(&round->renewed, world_id(world, owner)) ? &work->all : &work->changed;
        for (size_t i = 0; i < sources->count; i++)
            copy_object(round, owner, sources->items[i]);
    }
    array_free(&owners);
}

static void renew_all(Round *round)
{
    for (Query q = world_query(round->world, COMPONENT_INSTANCE); query_next(&q);)
        if (!is_member(round->world, q.entity))
            renew(round, q.entity);
}

static void check_shadows(Round *round)
{
    IdMap *shadows = &round->instances->shadows;
    for (size_t i = 0; i < shadows->capacity; i++) {
        Entity holder = world_find(round->world, shadows->slots[i].key);
        if (shadows->slots[i].value &&
            shadows->slots[i].value != claimant_of(round->world, holder)) {
            id_map_free(shadows);
            renew_all(round);
        }
    }
}

/* Measures the prefabs before anything grows. Once fewer are blocked, all start afresh. */
static void check_growth(Round *round, const Pool *pool, PrefabGraph *graph)
{
    Instances *instances = round->instances;
    size_t blocked_before = instances->blocked_count;
    instances->blocked_count = prefab_graph_measure(graph, round->world, pool, &instances->reason);
    if (instances->blocked_count < blocked_before)
        renew_all(round);
}

static bool run_round(Instances *instances, World *world, const Pool *pool, const Change *changes,
                      size_t count)
{
    Round round = {world, instances};
    bool needs_sweep = false;
    for (size_t i = 0; i < count; i++)
        needs_sweep |= note_change(&round, changes[i]);

    check_shadows(&round);
    PrefabGraph graph = {0};
    if (round.may_grow || instances->blocked_count)
        check_growth(&round, pool, &graph);
    if (round.work.count)
        expand(&round, &graph);

    for (size_t i = 0; i < round.work.count; i++) {
        array_free(&round.work.items[i].changed);
        array_free(&round.work.items[i].all);
    }
    array_free(&round.work);
    id_map_free(&round.work_by_prefab);
    id_map_free(&round.renewed);
    prefab_graph_free(&graph);
    return needs_sweep;
}

/* The members that added objects hang from. */
static IdMap find_anchors(const World *world)
{
    IdMap anchors = {0};
    for (Query q = world_query(world, COMPONENT_PARENT); query_next(&q);) {
        Id parent = ((const Parent *)q.value)->id;
        if (parent && !is_member(world, q.entity))
            id_map_put(&anchors, parent, 1);
    }
    return anchors;
}

static void make_orphan(World *world, Entity entity)
{
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        world_remove(world, entity, component);
    world_remove(world, entity, COMPONENT_PARENT);
    world_remove(world, entity, COMPONENT_INSTANCE);
    world_set_tag(world, entity, COMPONENT_ORPHAN, true);
}

/* A member without a source goes, unless the user has put work into it. */
static void sweep(World *world)
{
    EntityArray sourceless = {0};
    for (Query q = world_query(world, COMPONENT_MEMBER); query_next(&q);) {
        if (!instances_owner(world, q.entity))
            world_destroy(world, q.entity);
        else if (!instances_source(world, q.entity))
            array_push(&sourceless, q.entity);
    }
    IdMap anchors = sourceless.count ? find_anchors(world) : (IdMap){0};
    for (size_t i = 0; i < sourceless.count; i++) {
        Entity entity = sourceless.items[i];
        if (overrides_get(world, entity) || world_has(world, entity, COMPONENT_UNKNOWN_KEYS) ||
            id_map_get(&anchors, world_id(world, entity)))
            make_orphan(world, entity);
        else
            world_destroy(world, entity);
    }
    id_map_free(&anchors);
    array_free(&sourceless);

    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);)
        if (!is_member(world, q.entity) && !instances_source(world, q.entity))
            overrides_inherit(world, q.entity, NO_ENTITY);
}

void instances_update(Instances *instances, World *world, const Pool *pool, Changes *changes)
{
    bool needs_sweep = false;
    while (world->changed.count) {
        size_t first = changes->count;
        world_take_changes(world, changes);
        needs_sweep |=
            run_round(instances, world, pool, changes->items + first, changes->count - first);

        /* Only when all is still: a nested source may be rounds away from existing. */
        if (needs_sweep && !world->changed.count) {
            needs_sweep = false;
            sweep(world);
        }
    }
}

void instances_forget_shadows(Instances *instances, World *world)
{
    id_map_free(&instances->shadows);
    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);)
        world_mark(world, q.entity, COMPONENT_BIT(COMPONENT_INSTANCE));
}
