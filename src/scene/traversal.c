/* Walking a scene's objects, and what each one is called and shows. */
#include "scene/scene.h"

static Entity first_enabled(const Scene *scene, Entity entity, Entity root)
{
    while (entity && scene_node(scene, entity)->flags & NODE_OFF)
        entity = hierarchy_skip(&scene->hierarchy, entity, root);
    return entity;
}

Entity scene_first(const Scene *scene, Entity root)
{
    return first_enabled(scene, root ? root : scene_node(scene, NO_ENTITY)->first_child, root);
}

Entity scene_next(const Scene *scene, Entity entity, Entity root)
{
    return first_enabled(scene, hierarchy_next(&scene->hierarchy, entity, root), root);
}

const char *scene_name(const Scene *scene, Entity entity)
{
    const Name *name = world_get(&scene->world, entity, COMPONENT_NAME);
    return name ? pool_string(&scene->pool, name->text) : "";
}

const Mesh *scene_mesh(const Scene *scene, Entity entity)
{
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    return renderer ? library_find_mesh(&scene->library, renderer->mesh) : NULL;
}

const Rig *scene_rig(const Scene *scene, Entity entity)
{
    const Mesh *mesh = scene_mesh(scene, entity);
    return mesh ? mesh->rig : NULL;
}

Box scene_part_bounds(const Scene *scene, Entity entity, const MeshPart *part)
{
    return frame_posed_bounds(&scene->frame, part->geometry, skins_pose(&scene->skins, entity));
}

const Geometry *scene_part_geometry(const Scene *scene, Entity entity, const MeshPart *part,
                                    Arena *arena)
{
    return frame_posed_geometry(&scene->frame, part->geometry, skins_pose(&scene->skins, entity),
                                arena);
}

Id scene_part_material(const Scene *scene, Entity entity, uint32_t part)
{
    IdList chosen = pool_ids(&scene->pool, mesh_renderer_get(&scene->world, entity)->materials);
    const Mesh *mesh = scene_mesh(scene, entity);
    uint32_t slot = mesh_part_slot(mesh, part);
    if (slot < chosen.count && chosen.items[slot])
        return chosen.items[slot];
    return mesh && part < mesh->part_count ? mesh->parts[part].material : 0;
}

bool scene_is_placeholder(const Scene *scene, Entity entity)
{
    const World *world = &scene->world;
    const PrefabInstance *instance = instance_get(world, entity);
    if (instance && !is_prefab_root(world, world_find(world, instance->prefab)))
        return true;
    const MeshRenderer *renderer = mesh_renderer_get(world, entity);
    return renderer && renderer->mesh && !scene_mesh(scene, entity);
}
