#include "edit/materials.h"

#include "edit/animation/keys.h"
#include "edit/command/lookup.h"
#include "edit/edit.h"

Id materials_create(History *history, const char *name, Id original)
{
    Scene *scene = history->scene;
    Record record = {id_generate(&scene->ids)};
    record_add(&record, COMPONENT_NAME,
               &(Name){lookup_distinct_asset_name(scene, REFERS_TO_MATERIAL, name)});
    record_add(&record, COMPONENT_MATERIAL,
               world_get(&scene->world, world_find(&scene->world, original), COMPONENT_MATERIAL));
    record_set_home(&record, record.id);
    edit_write(history, &record);
    keys_copy(history, original, record.id);
    return record.id;
}

void materials_choose(History *history, Entity entity, int32_t only_part, PartChooser *choose,
                      void *context)
{
    Scene *scene = history->scene;
    MeshRenderer renderer = *mesh_renderer_get(&scene->world, entity);
    const Mesh *mesh = scene_mesh(scene, entity);
    IdList old = pool_ids(&scene->pool, renderer.materials);
    uint32_t part_count = mesh ? mesh->part_count : (uint32_t)MAX(old.count, 1);

    /* The choices for parts that a model has lost stay, in case those return. */
    size_t count = MAX(old.count, part_count ? mesh_part_slot(mesh, part_count - 1) + 1 : 0);
    Id *ids = NEW(Id, count);
    for (size_t slot = 0; slot < old.count; slot++)
        ids[slot] = old.items[slot];
    for (uint32_t part = 0; part < part_count; part++)
        if (only_part == ALL_PARTS || only_part == (int32_t)part)
            choose(history, context, scene_part_material(scene, entity, part),
                   &ids[mesh_part_slot(mesh, part)]);
    while (count && !ids[count - 1])
        count--;
    renderer.materials = pool_add_ids(&scene->pool, (IdList){ids, count});
    const FieldTable *table = component_types[COMPONENT_MESH].fields;
    edit_set(history, entity, COMPONENT_MESH,
             fields_differing(table, &renderer, mesh_renderer_get(&scene->world, entity)),
             &renderer);
    memory_free(ids);
}

void materials_choose_given(History *history, void *material, Id current, Id *chosen)
{
    (void)history;
    (void)current;
    *chosen = *(const Id *)material;
}
