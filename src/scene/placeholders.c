#include "scene/placeholders.h"

static Id missing_asset(const Scene *scene, Entity entity)
{
    const World *world = &scene->world;
    const PrefabInstance *instance = instance_get(world, entity);
    if (instance && !is_prefab_root(world, world_find(world, instance->prefab)))
        return instance->prefab;
    const MeshRenderer *renderer = mesh_renderer_get(world, entity);
    return renderer && !library_find_mesh(&scene->library, renderer->mesh) ? renderer->mesh : 0;
}

static void announce(Changes *changes, Entity entity)
{
    array_push(changes, (Change){entity, COMPONENT_BIT(COMPONENT_MESH)});
}

static void announce_arrival(const Scene *scene, Changes *changes, Id asset)
{
    EntityArray waiting = grouping_get(&scene->placeholders, asset);
    for (size_t i = 0; i < waiting.count; i++)
        announce(changes, waiting.items[i]);
}

/* What has gone no longer has an id to look up, so all that could have used it are asked. */
static void announce_losses(const Scene *scene, Changes *changes, Component component)
{
    for (Query q = world_query(&scene->world, component); query_next(&q);)
        if (missing_asset(scene, q.entity))
            announce(changes, q.entity);
}

void placeholders_update(Scene *scene, Changes *changes)
{
    const World *world = &scene->world;
    bool has_lost_prefab = false;
    for (size_t i = 0, count = changes->count; i < count; i++) {
        Change change = changes->items[i];
        bool has_moved = change.components & COMPONENT_BIT(COMPONENT_HOME);
        if (is_prefab_root(world, change.entity))
            announce_arrival(scene, changes, world_id(world, change.entity));
        has_lost_prefab |= has_moved && !world_has(world, change.entity, COMPONENT_HOME);
    }
    IdMap *new_meshes = &scene->library.new_meshes;
    for (size_t i = 0; i < new_meshes->capacity; i++)
        if (new_meshes->slots[i].value)
            announce_arrival(scene, changes, new_meshes->slots[i].key);
    id_map_free(new_meshes);
    if (has_lost_prefab)
        announce_losses(scene, changes, COMPONENT_INSTANCE);
    if (scene->slots.mesh_revision != scene->library.mesh_revision)
        announce_losses(scene, changes, COMPONENT_MESH);

    enum { CAUSES = COMPONENT_BIT(COMPONENT_MESH) | COMPONENT_BIT(COMPONENT_INSTANCE) };
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].components & CAUSES)
            grouping_set(&scene->placeholders, changes->items[i].entity,
                         missing_asset(scene, changes->items[i].entity));
}
