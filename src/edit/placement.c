#include "edit/placement.h"

#include "edit/edit.h"

Placement placement_last(const Scene *scene, Entity parent)
{
    parent = parent ? parent : scene_stage_root(scene);
    Entity last = scene_node(scene, parent)->last_child;
    double order = last ? floor(parent_get(&scene->world, last)->order) + 1 : 1;
    return (Placement){home_of(&scene->world, parent), {world_id(&scene->world, parent), order}, 1};
}

/* Members keep their prefab's order, so only the others can make room. */
static void shift_siblings(History *history, Entity first, double distance)
{
    const Scene *scene = history->scene;
    for (Entity sibling = first; sibling; sibling = scene_node(scene, sibling)->next) {
        Parent parent = *parent_get(&scene->world, sibling);
        parent.order += distance;
        if (!is_member(&scene->world, sibling))
            edit_set(history, sibling, COMPONENT_PARENT, ~(FieldMask)0, &parent);
    }
}

Placement placement_after(History *history, Entity parent, Entity previous, size_t count)
{
    const Scene *scene = history->scene;
    parent = parent ? parent : scene_stage_root(scene);
    Placement placement = placement_last(scene, parent);
    Entity next =
        previous ? scene_node(scene, previous)->next : scene_node(scene, parent)->first_child;
    if (!next)
        return placement;

    double high = parent_get(&scene->world, next)->order;
    double low = previous ? parent_get(&scene->world, previous)->order : high - (double)count - 1;
    placement.step = (high - low) / ((double)count + 1);
    if (placement.step <= 1e-15 * MAX(fabs(low), 1)) {
        shift_siblings(history, next, (double)count + 1);
        placement.step = 1;
    }
    placement.next.order = low + placement.step;
    return placement;
}

Parent placement_take(History *history, Placement *placement)
{
    /* A member with a child of the user's is worth keeping, so the journal must hear of it. */
    const World *world = &history->scene->world;
    if (is_member(world, world_find(world, placement->next.id)))
        history_touch(history, placement->next.id);

    Parent taken = placement->next;
    placement->next.order += placement->step;
    return taken;
}
