#include "scene/prefab/prefab_graph.h"

#include "scene/prefab/overrides.h"

typedef enum { UNSEEN, ENTERED, MEASURED, BLOCKED } Progress;

struct PrefabNode {
    Id prefab;
    double member_count; /* of one instance. A double cannot overflow */
    int height;          /* levels of nesting, itself included */
    Progress progress;
};

typedef struct {
    PrefabGraph *graph;
    U32Array chain; /* the nodes being entered */
    Error *reason;
} Measurer;

static uint32_t node_for(PrefabGraph *graph, Id prefab)
{
    uint32_t number = id_map_get(&graph->node_by_prefab, prefab);
    if (!number) {
        array_push(&graph->nodes, (PrefabNode){prefab});
        number = (uint32_t)graph->nodes.count;
        id_map_put(&graph->node_by_prefab, prefab, number);
    }
    return number - 1;
}

/* A variant that was never expanded has its name only among its overrides. */
static const char *name_of(const Measurer *measurer, uint32_t node)
{
    const PrefabGraph *graph = measurer->graph;
    Entity root = world_find(graph->world, graph->nodes.items[node].prefab);
    const Overrides *overrides = overrides_get(graph->world, root);
    const Name *name = overrides && overrides->fields[COMPONENT_NAME]
                           ? &overrides->values.name
                           : world_get(graph->world, root, COMPONENT_NAME);
    return name ? pool_string(graph->pool, name->text) : "?";
}

static bool report_cycle(const Measurer *measurer, uint32_t repeated)
{
    error_write(measurer->reason, "\"%s\"", name_of(measurer, repeated));
    for (size_t i = measurer->chain.count; i-- > 0;) {
        uint32_t node = measurer->chain.items[i];
        error_write(measurer->reason, "\"%s\" contains %s", name_of(measurer, node),
                    measurer->reason->message);
        if (node == repeated)
            break;
    }
    return error_prefix(measurer->reason, "prefabs cannot form a cycle");
}

static bool report_depth(const Measurer *measurer)
{
    return error_set(measurer->reason, "prefabs nest deeper than the limit of %d",
                     PREFAB_MAX_NESTING);
}

/* A depth-first search. Entering a node that is still being entered closes a cycle. */
static bool measure(Measurer *measurer, uint32_t index)
{
    PrefabGraph *graph = measurer->graph;
    const World *world = graph->world;
    PrefabNode node = graph->nodes.items[index];
    if (node.progress == ENTERED)
        return report_cycle(measurer, index);
    if (node.progress != UNSEEN)
        return node.progress == MEASURED;
    if (measurer->chain.count == PREFAB_MAX_NESTING)
        return report_depth(measurer);

    graph->nodes.items[index].progress = ENTERED;
    array_push(&measurer->chain, index);
    node.height = 1;
    bool ok = true;
    EntityArray entities = grouping_get(graph->by_home, node.prefab);
    for (size_t i = 0; ok && i < entities.count; i++) {
        Entity entity = entities.items[i];
        if (is_member(world, entity) || key_get(world, entity))
            continue;
        node.member_count += world_id(world, entity) != node.prefab;
        if (!instance_get(world, entity))
            continue;
        uint32_t inner = node_for(graph, instance_get(world, entity)->prefab);
        ok = measure(measurer, inner);
        node.member_count += graph->nodes.items[inner].member_count;
        node.height = MAX(node.height, graph->nodes.items[inner].height + 1);
    }
    ok = ok && (node.height <= PREFAB_MAX_NESTING || report_depth(measurer));
    measurer->chain.count--;
    node.progress = ok ? MEASURED : BLOCKED;
    graph->nodes.items[index] = node;
    return ok;
}

double prefab_graph_member_count(PrefabGraph *graph, Id prefab)
{
    Error reason;
    Measurer measurer = {graph, .reason = &reason};
    uint32_t node = node_for(graph, prefab);
    bool ok = measure(&measurer, node);
    array_free(&measurer.chain);
    return ok ? graph->nodes.items[node].member_count : INFINITY;
}

size_t prefab_graph_measure(PrefabGraph *graph, Error *reason)
{
    const World *world = graph->world;
    Measurer measurer = {graph, .reason = reason};
    double total = (double)(world_count(world) - world_query(world, COMPONENT_MEMBER).remaining);
    size_t instance_count = 0;
    size_t blocked_count = 0;
    for (Query q = world_query(world, COMPONENT_INSTANCE); query_next(&q);) {
        if (is_member(world, q.entity))
            continue;
        uint32_t node = node_for(graph, ((const PrefabInstance *)q.value)->prefab);
        instance_count++;
        Id home = home_of(world, q.entity); /* which must not nest too deep either */
        if (measure(&measurer, node) &&
            (home == SCENE_DOCUMENT || measure(&measurer, node_for(graph, home))))
            total += graph->nodes.items[node].member_count;
        else
            blocked_count++;
    }
    array_free(&measurer.chain);

    graph->is_too_large = total > SCENE_MAX_ENTITIES;
    if (graph->is_too_large)
        error_write(reason, "the instances would expand to %.0f objects; the limit is %d", total,
                    SCENE_MAX_ENTITIES);
    return graph->is_too_large ? instance_count : blocked_count;
}

bool prefab_graph_allows(const PrefabGraph *graph, Id prefab)
{
    uint32_t number = id_map_get(&graph->node_by_prefab, prefab);
    return !graph->is_too_large && (!number || graph->nodes.items[number - 1].progress == MEASURED);
}

void prefab_graph_free(PrefabGraph *graph)
{
    array_free(&graph->nodes);
    id_map_free(&graph->node_by_prefab);
}
