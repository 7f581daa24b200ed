#include "edit/materials.h"

#include "assets/material_presets.h"
#include "base/json/field_json.h"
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

Id materials_find_preset(History *history, const char *option)
{
    Scene *scene = history->scene;
    int32_t preset = 0;
    while (strcmp(material_preset_options[preset], option) != 0)
        preset++;
    Id id = lookup_asset(scene, REFERS_TO_MATERIAL, material_preset_name(preset), &(Error){0});
    if (id)
        return id;
    id = materials_create(history, material_preset_name(preset), 0);
    Material values = material_preset(preset);
    edit_set(history, world_find(&scene->world, id), COMPONENT_MATERIAL,
             fields_all(&material_fields), &values);
    return id;
}

/* The object's lists, with `ids` under `variant`. An empty list is left out. */
static Pooled with_variant(Scene *scene, Pooled old, const char *variant, IdList ids)
{
    Arena arena = {0};
    const Json *lists = pool_json(&scene->pool, old, &arena);
    Buffer text = {0};
    JsonWriter json = {&text};
    json_begin_object(&json);
    size_t count = json_is(lists, JSON_OBJECT) ? lists->count : 0;
    for (size_t i = 0; i < count + !json_get(lists, variant); i++) {
        if (i < count && strcmp(lists->items[i].key, variant) != 0) {
            json_write_value(json_key(&json, lists->items[i].key), &lists->items[i]);
        } else if (ids.count) {
            json_begin_array(json_key(&json, variant));
            for (size_t slot = 0; slot < ids.count; slot++)
                json_write_id(&json, ids.items[slot]);
            json_end_array(&json);
        }
    }
    json_end_object(&json);
    Pooled result = text.size > 2 ? pool_add(&scene->pool, buffer_bytes(&text)) : (Pooled){0};
    buffer_free(&text);
    arena_free(&arena);
    return result;
}

static IdArray own_choices(const Scene *scene, const MeshRenderer *renderer, const char *variant)
{
    Arena arena = {0};
    IdList plain = pool_ids(&scene->pool, renderer->materials);
    const Json *list = json_get(pool_json(&scene->pool, renderer->variants, &arena), variant);
    IdArray ids = {0};
    array_extend(&ids, *variant ? json_length(list) : plain.count);
    for (size_t slot = 0; slot < ids.count; slot++) {
        if (*variant)
            id_read(json_at(list, slot), &ids.items[slot], &(Error){0});
        else
            ids.items[slot] = plain.items[slot];
    }
    arena_free(&arena);
    return ids;
}

static void set_choices(History *history, Entity entity, const char *variant, IdList ids)
{
    Scene *scene = history->scene;
    const MeshRenderer *old = mesh_renderer_get(&scene->world, entity);
    MeshRenderer renderer = *old;
    if (*variant)
        renderer.variants = with_variant(scene, renderer.variants, variant, ids);
    else
        renderer.materials = pool_add_ids(&scene->pool, ids);
    edit_set(history, entity, COMPONENT_MESH,
             fields_differing(component_types[COMPONENT_MESH].fields, &renderer, old), &renderer);
}

void materials_forget_variant(History *history, Entity entity, const char *variant)
{
    set_choices(history, entity, variant, (IdList){0});
}

bool materials_rename_variant(History *history, Entity entity, const char *from, const char *to)
{
    Pool *pool = &history->scene->pool;
    const MeshRenderer *old = mesh_renderer_get(&history->scene->world, entity);
    Arena arena = {0};
    const Json *lists = pool_json(pool, old->variants, &arena);
    bool is_there = json_get(lists, from) != NULL;
    if (is_there) {
        Buffer text = {0};
        JsonWriter json = {&text};
        json_begin_object(&json);
        for (const Json *list = lists->items; list < lists->items + lists->count; list++)
            json_write_value(json_key(&json, strcmp(list->key, from) == 0 ? to : list->key), list);
        json_end_object(&json);
        MeshRenderer renderer = *old;
        renderer.variants = pool_add(pool, buffer_bytes(&text));
        edit_set(history, entity, COMPONENT_MESH,
                 fields_differing(component_types[COMPONENT_MESH].fields, &renderer, old),
                 &renderer);
        buffer_free(&text);
    }
    arena_free(&arena);
    return is_there;
}

void materials_choose_in(History *history, Entity entity, const char *variant, int32_t only_part,
                         PartChooser *choose, void *context)
{
    Scene *scene = history->scene;
    const Mesh *mesh = scene_mesh(scene, entity);
    IdArray ids = own_choices(scene, mesh_renderer_get(&scene->world, entity), variant);
    uint32_t part_count = mesh ? mesh->part_count : (uint32_t)MAX(ids.count, 1);

    /* The choices for parts that a model has lost stay, in case those return. */
    array_extend(&ids, part_count ? mesh_part_slot(mesh, part_count - 1) + 1 : 0);
    for (uint32_t part = 0; part < part_count; part++)
        if (only_part == ALL_PARTS || only_part == (int32_t)part)
            choose(history, context, scene_part_material(scene, entity, part),
                   &ids.items[mesh_part_slot(mesh, part)]);
    while (ids.count && !array_last(&ids))
        ids.count--;
    set_choices(history, entity, variant, (IdList){ids.items, ids.count});
    array_free(&ids);
}

void materials_choose(History *history, Entity entity, int32_t only_part, PartChooser *choose,
                      void *context)
{
    materials_choose_in(history, entity, scene_variant_of(history->scene, entity), only_part,
                        choose, context);
}

void materials_choose_given(History *history, void *material, Id current, Id *chosen)
{
    (void)history;
    (void)current;
    *chosen = *(const Id *)material;
}
