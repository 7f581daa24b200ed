/* prefab_graph.h: which prefabs contain which, and how large they would grow. It is asked before
 * anything is expanded, because a few small files can describe billions of objects. */
#pragma once

#include "ecs/grouping.h"
#include "scene/components.h"

enum { PREFAB_MAX_NESTING = 32, SCENE_MAX_ENTITIES = 4000000 };

typedef struct PrefabNode PrefabNode;

/* Set the first three. It allows everything until it has measured. */
typedef struct {
    const World *world;
    const Pool *pool;
    const Grouping *by_home; /* the entities of each prefab */

    IdMap node_by_prefab; /* 1 + an index into `nodes` */
    ARRAY(PrefabNode) nodes;
    bool is_too_large;
} PrefabGraph;

/* Returns how many instances cannot be expanded. If any, `reason` says why, naming the chain of a
 * cycle. */
size_t prefab_graph_measure(PrefabGraph *graph, Error *reason);

/* How many members one instance has, or infinity if it cannot be expanded. This visits only the
 * prefab and those inside it. */
double prefab_graph_member_count(PrefabGraph *graph, Id prefab);

bool prefab_graph_allows(const PrefabGraph *graph, Id prefab);
void prefab_graph_free(PrefabGraph *graph);
