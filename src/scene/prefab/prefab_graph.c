#include "scene/prefab/prefab_graph.h"

#include "scene/prefab/overrides.h"

typedef enum { UNSEEN, ENTERED, MEASURED, BLOCKED } Progress;

struct PrefabNode {
    Id prefab;
    U32Array nested;     /* a node for each instance in it */
    double member_count; /* of one instance. A double cannot overflow */
    int height;          /* levels of nesting, itself included */
    Progress progress;
};

typedef struct {
    PrefabGraph *graph;
    const World *world;
    const Pool *pool;
    U32Array chain; /* the nodes being entered */
    Error *reason;
} Measurer;

static uint32_t node_for(PrefabGraph *graph, Id prefab)
{
    uint32_t number = id_map_get(&graph->node_by_prefab, prefab);
    if (!number) {
        array_push(&graph->nodes, (PrefabNode){prefab, .height = 1});
        number = (uint32_t)graph->nodes.count;
        id_map_put(&graph->node_by_prefab, prefab, number);
    }
    return number - 1;
}

/* A variant that was never expanded has its name only among its overrides. */
static const char *name_of(const Measurer *measurer, uint32_t node)
{
    Entity root = world_find(measurer->world, measurer->graph->nodes.items[node].prefab);
    const Overrides *overrides = overrides_get(measurer->world, root);
    const Name *name = overrides && overrides->fields[COMPONENT_NAME]
                           ? &overrides->values.name
                           : world_get(measurer->world, root, COMPONENT_NAME);
    return name ? pool_string(measurer->pool, name->text) : "?";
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
    PrefabNode *node = &measurer->graph->nodes.items[index];
    if (node->progress == ENTERED)
        return report_cycle(measurer, index);
    if (node->progress != UNSEEN)
        return node->progress == MEASURED;
    if (measurer->chain.count == PREFAB_MAX_NESTING)
        return report_depth(measurer);

    node->progress = ENTERED;
    array_push(&measurer->chain, index);
    bool ok = true;
    for (size_t i = 0; ok && i < node->nested.count; i++) {
        const PrefabNode *inner = &measurer->graph->nodes.items[node->nested.items[i]];
        ok = measure(measurer, node->nested.items[i]);
        node->member_count += inner->member_count;
        node->height = MAX(node->height, inner->height + 1);
    }
    ok = ok && (node->height <= PREFAB_MAX_NESTING || report_depth(measurer));
    measurer->chain.count--;
    node->progress = ok ? MEASURED : BLOCKED;
    return ok;
}

static void add_prefab_objects(PrefabGraph *graph, const World *world)
{
    for (Query q = world_query(world, COMPONENT_HOME); query_next(&q);) {
        Id prefab = ((const Home *)q.value)->document;
        if (is_member(world, q.entity) || world_has(world, q.entity, COMPONENT_MATERIAL) ||
            key_get(world, q.entity))
            continue;
        uint32_t node = node_for(graph, prefab);
        graph->nodes.items[node].member_count += world_id(world, q.entity) != prefab;

        const PrefabInstance *instance = instance_get(world, q.entity);
        if (instance) {
            uint32_t inner = node_for(graph, instance->prefab);
            array_push(&graph->nodes.items[node].nested, inner);
        }
    }
}

size_t prefab_graph_measure(PrefabGraph *graph, const World *world, const Pool *pool, Error *reason)
{
    add_prefab_objects(graph, world);

    Measurer measurer = {graph, world, pool, .reason = reason};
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
    for (size_t i = 0; i < graph->nodes.count; i++)
        array_free(&graph->nodes.items[i].nested);
    array_free(&graph->nodes);
    id_map_free(&graph->node_by_prefab);
}
