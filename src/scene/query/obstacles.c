#include "scene/query/obstacles.h"

static bool is_marked(const void *marks, Entity entity)
{
    return ((const bool *)marks)[entity_index(entity)];
}

static bool is_wall(const void *world, Entity entity)
{
    return wall_get(world, entity) != NULL;
}

Surroundings surroundings_gather(Scene *scene, const EntityArray *excluded)
{
    bool *is_excluded = NEW(bool, scene->hierarchy.nodes.count);
    for (size_t i = 0; excluded && i < excluded->count; i++)
        for (Entity e = excluded->items[i]; e; e = scene_next(scene, e, excluded->items[i]))
            is_excluded[entity_index(e)] = true;
    Surroundings surroundings =
        surroundings_of_frame(&scene->frame, &scene->trees, is_marked, is_excluded);
    surroundings.is_wall = is_wall;
    surroundings.context = &scene->world;
    memory_free(is_excluded);
    return surroundings;
}
