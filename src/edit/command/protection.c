#include "edit/command/protection.h"

enum { OUT_OF_REACH = NODE_HIDDEN | NODE_LOCKED };

bool is_editable(const Scene *scene, Entity entity)
{
    return !(scene_node(scene, entity)->flags & OUT_OF_REACH);
}

bool protection_spares(Call *call, Entity entity)
{
    if (!call->spares || !is_object(&call->scene->world, entity) ||
        is_editable(call->scene, entity))
        return false;
    Spared *spared = &call->spared;
    if (!spared->entities.count)
        spared->first_name = arena_string(call->arena, bytes_of(scene_name(call->scene, entity)));
    id_map_put(&spared->entities, entity, 1);
    spared->flags |= scene_node(call->scene, entity)->flags & OUT_OF_REACH;
    return true;
}

void protection_filter(Call *call, EntityArray *targets)
{
    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (!protection_spares(call, targets->items[i]))
            targets->items[kept++] = targets->items[i];
    targets->count = kept;
}

/* Marks the spared objects below `root`, and their ancestors up to it. */
static void mark_holders(Call *call, Entity root, IdMap *holders)
{
    const Scene *scene = call->scene;
    Entity above = scene_node(scene, root)->parent;
    Entity entity = root;
    while (entity) {
        bool is_spared = scene_is_present(scene, entity) && protection_spares(call, entity);
        for (Entity e = entity; is_spared && e != above && !id_map_get(holders, e);
             e = scene_node(scene, e)->parent)
            id_map_put(holders, e, 1);
        entity = (is_spared ? hierarchy_skip : hierarchy_next)(&scene->hierarchy, entity, root);
    }
}

static IdMap find_holders(Call *call, const EntityArray *targets)
{
    IdMap holders = {0};
    for (size_t i = 0; call->spares && i < targets->count; i++)
        mark_holders(call, targets->items[i], &holders);
    return holders;
}

void protection_filter_subtrees(Call *call, EntityArray *targets)
{
    IdMap holders = find_holders(call, targets);
    size_t kept = 0;
    for (size_t i = 0; i < targets->count; i++)
        if (!id_map_get(&holders, targets->items[i]))
            targets->items[kept++] = targets->items[i];
    targets->count = kept;
    id_map_free(&holders);
}

static void find_free_parts(const Scene *scene, Entity root, const IdMap *holders,
                            EntityArray *parts)
{
    Entity entity = root;
    while (entity) {
        bool is_holder = id_map_get(holders, entity);
        if (!is_holder && scene_is_present(scene, entity))
            array_push(parts, entity);
        bool is_split =
            is_holder && is_editable(scene, entity) && !is_inheriting(&scene->world, entity);
        entity = (is_split ? hierarchy_next : hierarchy_skip)(&scene->hierarchy, entity, root);
    }
}

void protection_split_subtrees(Call *call, EntityArray *targets)
{
    IdMap holders = find_holders(call, targets);
    EntityArray parts = {0};
    for (size_t i = 0; i < targets->count; i++)
        find_free_parts(call->scene, targets->items[i], &holders, &parts);
    *targets = (EntityArray){arena_copy(call->arena, parts.items, parts.count * sizeof(Entity)),
                             parts.count, parts.count};
    array_free(&parts);
    id_map_free(&holders);
}

const char *protection_describe(Call *call)
{
    const Spared *spared = &call->spared;
    size_t others = spared->entities.count - 1;
    const char *state = spared->flags & NODE_LOCKED ? "locked" : "hidden";
    if (spared->flags == OUT_OF_REACH)
        state = others ? "locked or hidden" : "locked and hidden";
    if (!others)
        return arena_format(call->arena, "\"%.200s\" is %s", spared->first_name, state);
    return arena_format(call->arena, "\"%.200s\" and %zu more are %s", spared->first_name, others,
                        state);
}

bool protection_check_any_left(Call *call, const EntityArray *targets)
{
    return targets->count || !call->spared.entities.count ||
           error_set(call->error, "%s, so nothing was changed", protection_describe(call));
}
