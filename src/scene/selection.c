#include "scene/selection.h"

void selection_clear(Scene *scene)
{
    for (Query q = world_query(&scene->world, COMPONENT_SELECTED); query_next(&q);)
        world_remove(&scene->world, q.entity, COMPONENT_SELECTED);
}

void selection_set(Scene *scene, Entity entity, bool is_selected)
{
    world_set_tag(&scene->world, entity, COMPONENT_SELECTED, is_selected);
    if (is_selected && scene->active != world_id(&scene->world, entity)) {
        scene->active = world_id(&scene->world, entity);
        world_mark(&scene->world, entity, COMPONENT_BIT(COMPONENT_SELECTED));
    }
}

void selection_replace(Scene *scene, const Entity *entities, size_t count)
{
    selection_clear(scene);
    for (size_t i = 0; i < count; i++)
        selection_set(scene, entities[i], true);
}

void selection_get(const Scene *scene, EntityArray *entities)
{
    const EntityArray *selected = &scene->world.sets[COMPONENT_SELECTED].entities;
    for (size_t i = 0; i < selected->count; i++)
        if (scene_is_present(scene, selected->items[i]))
            array_push(entities, selected->items[i]);
}

Entity selection_active(const Scene *scene)
{
    Entity active = world_find(&scene->world, scene->active);
    if (world_has(&scene->world, active, COMPONENT_SELECTED) && scene_is_present(scene, active))
        return active;
    for (Query q = world_query(&scene->world, COMPONENT_SELECTED); query_next(&q);)
        if (scene_is_present(scene, q.entity))
            return q.entity;
    return NO_ENTITY;
}

enum { COVERED = 1, CLEAR, KEPT };

/* Whether `entity` or an ancestor is in the list. The answer is noted all along the climb, so a
 * deep chain is climbed once, not once for each of its objects. */
static bool is_covered(const Scene *scene, IdMap *notes, Entity entity)
{
    Entity top = entity;
    while (top && !id_map_get(notes, top))
        top = scene_node(scene, top)->parent;
    bool covered = top && id_map_get(notes, top) != CLEAR;
    for (; entity != top; entity = scene_node(scene, entity)->parent)
        id_map_put(notes, entity, covered ? COVERED : CLEAR);
    return covered;
}

void keep_topmost(const Scene *scene, EntityArray *entities)
{
    IdMap notes = {0};
    for (size_t i = 0; i < entities->count; i++)
        id_map_put(&notes, entities->items[i], COVERED);

    size_t kept = 0;
    for (size_t i = 0; i < entities->count; i++) {
        Entity entity = entities->items[i];
        if (id_map_get(&notes, entity) != KEPT &&
            !is_covered(scene, &notes, scene_node(scene, entity)->parent)) {
            id_map_put(&notes, entity, KEPT);
            entities->items[kept++] = entity;
        }
    }
    entities->count = kept;
    id_map_free(&notes);
}

void sort_in_tree_order(const Scene *scene, EntityArray *entities)
{
    if (entities->count < 2)
        return;
    IdMap listed = {0};
    for (size_t i = 0; i < entities->count; i++)
        id_map_put(&listed, entities->items[i], 1);

    size_t found = 0;
    Entity root = scene_stage_root(scene);
    for (Entity e = scene_first(scene, root); e; e = scene_next(scene, e, root))
        if (id_map_get(&listed, e))
            entities->items[found++] = e;
    ASSERT(found == entities->count);
    id_map_free(&listed);
}
