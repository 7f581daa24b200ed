#include "scene/prefab/instances.h"

#include "scene/prefab/members.h"
#include "scene/prefab/orphans.h"
#include "scene/prefab/overrides.h"

typedef struct {
    Id prefab;
    EntityArray changed;  /* of its objects */
    size_t renewed_count; /* of its instances */
    bool has_grown;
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
} Round;

enum {
    COPIED_COMPONENTS = INHERITED_COMPONENTS | COMPONENT_BIT(COMPONENT_PARENT) |
                        COMPONENT_BIT(COMPONENT_INSTANCE) | COMPONENT_BIT(COMPONENT_HOME),
};

static PrefabWork *work_for(Round *round, Id prefab)
{
    uint32_t number = id_map_get(&round->work_by_prefab, prefab);
    if (!number) {
        array_push(&round->work, (PrefabWork){prefab});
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
    work_for(round, instance_get(round->world, owner)->prefab)->renewed_count++;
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
    if (!now.owner && entity_index(entity) >= round->instances->expansions.count)
        return;
    array_extend(&round->instances->expansions, entity_index(entity) + 1);
    Expansion *last = &round->instances->expansions.items[entity_index(entity)];
    if (last->owner && (last->owner != now.owner || last->prefab != now.prefab))
        array_push(&round->ended, *last);
    *last = now;
    grouping_set(&round->instances->by_prefab, entity, now.prefab);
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
    if (change.components & COMPONENT_BIT(COMPONENT_HOME))
        grouping_set(&round->instances->by_home, entity,
                     world_has(world, entity, COMPONENT_MATERIAL) ? 0 : home);
    if (home != SCENE_DOCUMENT && is_object(world, entity) &&
        change.components & COPIED_COMPONENTS) {
        PrefabWork *work = work_for(round, home);
        array_push(&work->changed, entity);
        work->has_grown |= (change.components & GROWTH) != 0;
    }
    bool was_in_prefab =
        home != SCENE_DOCUMENT || change.components & COMPONENT_BIT(COMPONENT_HOME);
    if (was_in_prefab && !is_object(world, entity) &&
        change.components & COMPONENT_BIT(COMPONENT_TRANSFORM))
        round->sweep->is_total = true;
}

static void expand(Round *round, const PrefabGraph *graph)
{
    World *world = round->world;
    Instances *instances = round->instances;
    for (size_t i = 0; i < round->renewed.count; i++) {
        Entity owner = round->renewed.items[i];
        Id prefab = is_instance_root(world, owner) ? instance_get(world, owner)->prefab : 0;
        if (prefab && prefab_graph_allows(graph, prefab))
            members_copy_all(world, &instances->shadows, owner,
                             grouping_get(&instances->by_home, prefab));
    }
    for (size_t i = 0; i < round->work.count; i++) {
        const PrefabWork *work = &round->work.items[i];
        if (!work->changed.count || !prefab_graph_allows(graph, work->prefab))
            continue;
        EntityArray owners = grouping_get(&instances->by_prefab, work->prefab);
        for (size_t k = 0; k < owners.count; k++)
            if (is_instance_root(world, owners.items[k]) &&
                !id_map_get(&round->is_renewed, owners.items[k]))
                members_copy_all(world, &instances->shadows, owners.items[k], work->changed);
    }
}

static void suspect_ended(Round *round)
{
    const World *world = round->world;
    for (size_t i = 0; i < round->ended.count; i++) {
        Expansion ended = round->ended.items[i];
        EntityArray sources = grouping_get(&round->instances->by_home, ended.prefab);
        for (size_t k = 0; k < sources.count; k++)
            array_push(&round->sweep->suspects,
                       world_find(world, id_in_copy(world_id(world, sources.items[k]), ended.prefab,
                                                    ended.owner)));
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

/* Looks only at the prefabs that this round touches. One that contains a grown one grows in the
 * next round, and is looked at then. */
static bool surely_fits(const Round *round, PrefabGraph graph)
{
    const Instances *instances = round->instances;
    double added = 0;
    for (size_t i = 0; i < round->work.count; i++) {
        const PrefabWork *work = &round->work.items[i];
        if (work->has_grown)
            added += prefab_graph_member_count(&graph, work->prefab) *
                     (double)(1 + grouping_get(&instances->by_prefab, work->prefab).count);
        else
            added += (double)grouping_get(&instances->by_home, work->prefab).count *
                     (double)work->renewed_count;
    }
    prefab_graph_free(&graph);
    return !instances->blocked_count &&
           (added == 0 || (double)world_count(round->world) + added <= SCENE_MAX_ENTITIES);
}

/* Measures all prefabs before anything grows. Once fewer are blocked, all start afresh. */
static void check_growth(Round *round, PrefabGraph *graph)
{
    Instances *instances = round->instances;
    size_t blocked_before = instances->blocked_count;
    instances->blocked_count = prefab_graph_measure(graph, &instances->reason);
    if (instances->blocked_count < blocked_before)
        renew_all(round);
}

static void run_round(Round *round, const Pool *pool, const Change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note_change(round, changes[i]);
    check_shadows(round);

    PrefabGraph graph = {round->world, pool, &round->instances->by_home};
    if (!surely_fits(round, graph))
        check_growth(round, &graph);
    suspect_ended(round);
    expand(round, &graph);
    prefab_graph_free(&graph);

    for (size_t i = 0; i < round->work.count; i++)
        array_free(&round->work.items[i].changed);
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
    grouping_free(&instances->by_home);
    grouping_free(&instances->by_prefab);
}

void instances_forget_shadows(Instances *instances, World *world)
{
    id_map_free(&instances->shadows);
    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);)
        world_mark(world, q.entity, COMPONENT_BIT(COMPONENT_INSTANCE));
}
