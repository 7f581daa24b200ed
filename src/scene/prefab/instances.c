#include "scene/prefab/instances.h"

#include "scene/prefab/members.h"
#include "scene/prefab/orphans.h"
#include "scene/prefab/overrides.h"

typedef struct {
    EntityArray changed, all; /* of the prefab's objects */
    bool is_wanted_whole;
} PrefabWork;

/* What is to be swept, once the rounds have come to rest. */
typedef struct {
    EntityArray suspects;
    bool is_due, is_total;
} Sweep;

/* One round follows one batch of changes, and so one level of nesting. Placing or deleting an
 * instance costs what that instance holds; only a change to a prefab visits all its instances. */
typedef struct {
    World *world;
    Instances *instances;
    Sweep *sweep;
    IdMap work_by_prefab; /* 1 + an index into `work` */
    ARRAY(PrefabWork) work;
    EntityArray renewed; /* instances that must be expanded whole */
    IdMap is_renewed;
    ARRAY(Expansion) ended; /* what entities no longer are */
    bool prefabs_changed, prefabs_grew;
} Round;

enum {
    COPIED_COMPONENTS = INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) |
                        COMPONENT_BIT(COMPONENT_INSTANCE) | COMPONENT_BIT(COMPONENT_HOME),
};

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
    if (id_map_get(&round->is_renewed, owner))
        return;
    id_map_put(&round->is_renewed, owner, 1);
    array_push(&round->renewed, owner);
    work_for(round, instance_get(round->world, owner)->prefab)->is_wanted_whole = true;
}

/* The entity may have become an instance, stopped being one, or asked to be expanded again. */
static void follow_instance(Round *round, Entity entity)
{
    const World *world = round->world;
    Expansion now = {0};
    if (is_instance_root(world, entity)) {
        now = (Expansion){world_id(world, entity), instance_get(world, entity)->prefab};
        renew(round, entity);
    }
    array_extend(&round->instances->expansions, entity_index(entity) + 1);
    Expansion *last = &round->instances->expansions.items[entity_index(entity)];
    if (last->owner && (last->owner != now.owner || last->prefab != now.prefab)) {
        array_push(&round->ended, *last);
        work_for(round, last->prefab)->is_wanted_whole = true;
    }
    *last = now;
}

/* An entity's own record was written, so its inherited components may be stale. */
static void follow_record(const Round *round, Entity entity)
{
    World *world = round->world;
    Entity source = instances_source(world, entity);
    if (source)
        members_copy(world, &round->instances->shadows, instances_owner(world, entity), source);
    else if (is_instance_root(world, entity))
        overrides_inherit(world, entity, NO_ENTITY);
}

static void note_change(Round *round, Change change)
{
    enum { GROWTH = COMPONENT_BIT(COMPONENT_HOME) | COMPONENT_BIT(COMPONENT_INSTANCE) };
    World *world = round->world;
    Entity entity = change.entity;
    bool record_changed = change.components & COMPONENT_BIT(COMPONENT_OVERRIDES);
    if (change.components & COMPONENT_BIT(COMPONENT_INSTANCE))
        follow_instance(round, entity);
    if (record_changed && is_inheriting(world, entity))
        follow_record(round, entity);
    if (record_changed && is_member(world, entity) && !instances_source(world, entity))
        array_push(&round->sweep->suspects, entity);

    Id home = home_of(world, entity);
    if (home != SCENE_DOCUMENT && is_object(world, entity) &&
        change.components & COPIED_COMPONENTS) {
        array_push(&work_for(round, home)->changed, entity);
        round->prefabs_changed = true;
        round->prefabs_grew |= (change.components & GROWTH) != 0;
    }
    bool was_in_prefab =
        home != SCENE_DOCUMENT || change.components & COMPONENT_BIT(COMPONENT_HOME);
    if (was_in_prefab && !is_object(world, entity) &&
        change.components & COMPONENT_BIT(COMPONENT_TRANSFORM))
        round->sweep->is_total = true;
}

static void gather_whole_prefabs(Round *round)
{
    for (size_t i = 0; i < round->work.count; i++)
        round->work.items[i].all.count = 0;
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
    for (size_t i = 0; i < round->renewed.count; i++) {
        Entity owner = round->renewed.items[i];
        if (is_instance_root(world, owner) &&
            prefab_graph_allows(graph, instance_get(world, owner)->prefab))
            members_copy_all(world, &round->instances->shadows, owner,
                             &work_for(round, instance_get(world, owner)->prefab)->all);
    }

    /* Copying adds and removes PrefabInstance components, so it must wait for their query. */
    EntityArray owners = {0};
    if (round->prefabs_changed) {
        for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);) {
            Id prefab = ((const PrefabInstance *)q.value)->prefab;
            if (!is_member(world, q.entity) && id_map_get(&round->work_by_prefab, prefab) &&
                prefab_graph_allows(graph, prefab))
                array_push(&owners, q.entity);
        }
    }
    while (owners.count) {
        Entity owner = array_pop(&owners);
        const PrefabWork *work = work_for(round, instance_get(world, owner)->prefab);
        if (!id_map_get(&round->is_renewed, owner))
            members_copy_all(world, &round->instances->shadows, owner, &work->changed);
    }
    array_free(&owners);
}

static void suspect_ended(Round *round)
{
    const World *world = round->world;
    for (size_t i = 0; i < round->ended.count; i++) {
        Expansion ended = round->ended.items[i];
        const EntityArray *sources = &work_for(round, ended.prefab)->all;
        for (size_t k = 0; k < sources->count; k++)
            array_push(&round->sweep->suspects,
                       world_find(world, id_in_copy(world_id(world, sources->items[k]),
                                                    ended.prefab, ended.owner)));
    }
    round->sweep->is_due |=
        round->ended.count || round->sweep->suspects.count || round->sweep->is_total;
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
            shadows->slots[i].value != members_claimant(round->world, holder)) {
            id_map_free(shadows);
            renew_all(round);
        }
    }
}

/* While no prefab grows, a new instance is as large as its prefab already is. */
static bool surely_fits(Round *round)
{
    const World *world = round->world;
    uint64_t total = world_count(world);
    for (size_t i = 0; i < round->renewed.count; i++)
        if (is_instance_root(world, round->renewed.items[i]))
            total +=
                work_for(round, instance_get(world, round->renewed.items[i])->prefab)->all.count;
    return !round->prefabs_grew && !round->instances->blocked_count &&
           (total <= SCENE_MAX_ENTITIES || !round->renewed.count);
}

/* Measures the prefabs before anything grows. Once fewer are blocked, all start afresh. */
static void check_growth(Round *round, const Pool *pool, PrefabGraph *graph)
{
    Instances *instances = round->instances;
    size_t blocked_before = instances->blocked_count;
    instances->blocked_count = prefab_graph_measure(graph, round->world, pool, &instances->reason);
    if (instances->blocked_count < blocked_before) {
        renew_all(round);
        gather_whole_prefabs(round);
    }
}

static void run_round(Round *round, const Pool *pool, const Change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note_change(round, changes[i]);
    check_shadows(round);
    if (round->renewed.count || round->ended.count)
        gather_whole_prefabs(round);

    PrefabGraph graph = {0};
    if (!surely_fits(round))
        check_growth(round, pool, &graph);
    suspect_ended(round);
    expand(round, &graph);
    prefab_graph_free(&graph);

    for (size_t i = 0; i < round->work.count; i++) {
        array_free(&round->work.items[i].changed);
        array_free(&round->work.items[i].all);
    }
    array_free(&round->work);
    array_free(&round->renewed);
    array_free(&round->ended);
    id_map_free(&round->work_by_prefab);
    id_map_free(&round->is_renewed);
}

void instances_update(Instances *instances, World *world, const Pool *pool, Changes *changes)
{
    Sweep sweep = {0};
    while (world->changed.count) {
        size_t first = changes->count;
        world_take_changes(world, changes);
        run_round(&(Round){world, instances, &sweep}, pool, changes->items + first,
                  changes->count - first);

        /* Only when all is still: a nested source may be rounds away from existing. */
        if (!sweep.is_due || world->changed.count)
            continue;
        if (sweep.is_total)
            orphans_sweep_all(world);
        else
            orphans_sweep_suspects(world, &sweep.suspects);
        array_free(&sweep.suspects);
        sweep = (Sweep){0};
    }
}

void instances_free(Instances *instances)
{
    id_map_free(&instances->shadows);
    array_free(&instances->expansions);
}

void instances_forget_shadows(Instances *instances, World *world)
{
    id_map_free(&instances->shadows);
    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);)
        world_mark(world, q.entity, COMPONENT_BIT(COMPONENT_INSTANCE));
}
