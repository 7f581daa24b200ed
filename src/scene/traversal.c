/* Walking a scene's objects, and what each one is called and shows. */
#include "base/json/field_json.h"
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
    if (!renderer)
        return NULL;

    /* An altered mesh borrows from its model, which may have gone since the last update. */
    OwnMeshes own = scene_own_meshes(scene, entity);
    if (own.altered && (own.built || scene->made.mesh_revision == scene->library.mesh_revision))
        return mesh_cache_get(&scene->made.cache, own.altered);
    return own.built ? mesh_cache_get(&scene->made.cache, own.built)
                     : library_find_mesh(&scene->library, renderer->mesh);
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

bool scene_has_variants(const Scene *scene, Entity entity)
{
    const Mesh *mesh = scene_mesh(scene, entity);
    return mesh &&
           (mesh->variant_count || mesh_renderer_get(&scene->world, entity)->variants.index);
}

const char *scene_variant_of(const Scene *scene, Entity entity)
{
    Pooled name = scene->forced_variant;
    for (; entity && !name.index; entity = scene_node(scene, entity)->parent) {
        const Variant *variant = world_get(&scene->world, entity, COMPONENT_VARIANT);
        name = variant ? variant->name : name;
    }
    return pool_string(&scene->pool, name);
}

static Id own_variant_material(const Scene *scene, Pooled lists, const char *variant, uint32_t slot)
{
    Arena arena = {0};
    const Json *list = json_get(pool_json(&scene->pool, lists, &arena), variant);
    Id id = 0;
    id_parse(bytes_of(json_string_or(json_at(list, slot), "")), &id);
    arena_free(&arena);
    return id;
}

Id scene_part_material_in(const Scene *scene, Entity entity, uint32_t part, const char *variant)
{
    const MeshRenderer *renderer = mesh_renderer_get(&scene->world, entity);
    const Mesh *mesh = scene_mesh(scene, entity);
    IdList chosen = pool_ids(&scene->pool, renderer->materials);
    uint32_t slot = mesh_part_slot(mesh, part);
    Id own = *variant ? own_variant_material(scene, renderer->variants, variant, slot) : 0;
    if (own || (slot < chosen.count && chosen.items[slot]))
        return own ? own : chosen.items[slot];
    if (!mesh || part >= mesh->part_count)
        return 0;
    const Id *by_variant = mesh->parts[part].variant_materials;
    for (uint32_t i = 0; by_variant && i < mesh->variant_count; i++)
        if (by_variant[i] && strcmp(mesh->variant_names[i], variant) == 0)
            return by_variant[i];
    return mesh->parts[part].material;
}

Id scene_part_material(const Scene *scene, Entity entity, uint32_t part)
{
    bool may_vary =
        scene->forced_variant.index || world_query(&scene->world, COMPONENT_VARIANT).remaining;
    return scene_part_material_in(
        scene, entity, part,
        may_vary && scene_has_variants(scene, entity) ? scene_variant_of(scene, entity) : "");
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
