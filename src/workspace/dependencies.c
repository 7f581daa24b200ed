#include "workspace/dependencies.h"

#include "app/app.h"
#include "workspace/user_search.h"

typedef struct {
    App *app;
    IdMap seen;
    IdArray waiting;
} Search;

static void note_id(void *context, FieldReference refers_to, Id id)
{
    Search *search = context;
    if (refers_to == REFERS_TO_OBJECT || id_map_get(&search->seen, id))
        return;
    id_map_put(&search->seen, id, 1);
    array_push(&search->waiting, id);
}

static void note_record(Search *search, const Record *record)
{
    dependencies_visit_record(record, &search->app->scene.pool, note_id, search);
}

static void note_entity(Search *search, Entity entity)
{
    const World *world = &search->app->scene.world;
    Record record;
    if (is_member(world, entity) && !overrides_get(world, entity))
        return;
    record_read(world, world_id(world, entity), &record);
    note_record(search, &record);
}

static void note_tree(Search *search, Entity root)
{
    const Hierarchy *hierarchy = &search->app->scene.hierarchy;
    for (Entity entity = root ? root : hierarchy_next(hierarchy, root, root); entity;
         entity = hierarchy_next(hierarchy, entity, root))
        note_entity(search, entity);
}

static void finish_search(Search *search)
{
    const World *world = &search->app->scene.world;
    while (search->waiting.count) {
        Id id = array_pop(&search->waiting);
        Entity entity = world_find(world, id);
        Asset *own = catalog_find(&search->app->catalog, id);
        if (own)
            own->is_wanted = true;
        if (entity && !world_has(world, entity, COMPONENT_IMPORTED) &&
            is_prefab_root(world, entity))
            note_tree(search, entity);
        else if (entity && !world_has(world, entity, COMPONENT_IMPORTED))
            note_entity(search, entity);
        else
            catalog_want(&search->app->catalog, id);
    }
    id_map_free(&search->seen);
    array_free(&search->waiting);
}

void want_asset(App *app, Id id)
{
    Search search = {app};
    note_id(&search, REFERS_TO_PREFAB, id);
    finish_search(&search);
}

void want_assets_of_records(App *app, const RecordList *records)
{
    Search search = {app};
    Record record;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);)
        note_record(&search, &record);
    finish_search(&search);
}

void want_assets_of_stage(App *app)
{
    Search search = {app};
    scene_update(&app->scene);
    note_entity(&search, scene_settings(&app->scene));
    note_tree(&search, NO_ENTITY);
    if (scene_stage(&app->scene) != SCENE_DOCUMENT)
        note_id(&search, REFERS_TO_PREFAB, scene_stage(&app->scene));

    /* A model's materials are wanted with it, and an edited one may use other images. */
    for (size_t i = 0; i < app->catalog.assets.count; i++) {
        const IdArray *materials = &app->catalog.assets.items[i]->installed.materials;
        for (size_t k = 0; k < materials->count; k++)
            note_id(&search, REFERS_TO_MATERIAL, materials->items[k]);
    }
    finish_search(&search);
}
