#include "workspace/dependencies.h"

#include "scene/prefab/overrides.h"
#include "workspace/sidecar/links.h"

void dependencies_visit_record(const Record *record, const Pool *pool, FieldIdVisitor *visit,
                               void *context)
{
    enum {
        NAME_ASSETS = OPTIONAL_COMPONENTS | COMPONENT_BIT(COMPONENT_INSTANCE) |
                      COMPONENT_BIT(COMPONENT_MATERIAL) | SETTINGS_COMPONENTS
    };
    for (Component component = 0; component < SAVED_COMPONENT_COUNT; component++)
        if (NAME_ASSETS & COMPONENT_BIT(component) && record_has(record, component))
            fields_visit_ids(component_types[component].fields,
                             record_const_value(record, component), pool, visit, context);
    if (!record_has(record, COMPONENT_OVERRIDES))
        return;
    const Overrides *overrides = &record->values.overrides;
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        if (NAME_ASSETS & COMPONENT_BIT(component) && overrides->fields[component])
            fields_visit_ids(component_types[component].fields,
                             overrides_const_value(overrides, component), pool, visit, context);
}

IdMap dependencies_count_links(const Catalog *catalog)
{
    IdMap counts = {0};
    IdMap last_user = {0}; /* a model may spell one file in several ways */
    for (uint32_t a = 0; a < catalog->assets.count; a++) {
        const Asset *model = catalog->assets.items[a];
        for (size_t i = 0; i < model->links.count; i++) {
            const char *file = link_file(catalog, &model->links.items[i]);
            if (!file || id_map_get(&last_user, name_hash(file)) == a + 1)
                continue;
            id_map_put(&last_user, name_hash(file), a + 1);
            id_map_put(&counts, name_hash(file), id_map_get(&counts, name_hash(file)) + 1);
        }
    }
    id_map_free(&last_user);
    return counts;
}

void dependencies_own_side_files(const Catalog *catalog, const IdMap *link_counts,
                                 const Asset *model, FileNames *files)
{
    for (size_t i = 0; i < model->links.count; i++) {
        const char *file = link_file(catalog, &model->links.items[i]);
        if (file && id_map_get(link_counts, name_hash(file)) == 1)
            array_push(files, file);
    }
}

typedef struct {
    Workspace *workspace;
    IdMap seen;
    IdArray waiting;
    bool has_stage;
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
    dependencies_visit_record(record, &search->workspace->scene->pool, note_id, search);
}

static void note_entity(Search *search, Entity entity)
{
    const World *world = &search->workspace->scene->world;
    Record record;
    if (is_member(world, entity) && !overrides_get(world, entity))
        return;
    record_read(world, world_id(world, entity), &record);
    note_record(search, &record);
}

static void note_tree(Search *search, Entity root)
{
    const Hierarchy *hierarchy = &search->workspace->scene->hierarchy;
    for (Entity entity = root ? root : hierarchy_next(hierarchy, root, root); entity;
         entity = hierarchy_next(hierarchy, entity, root))
        note_entity(search, entity);
}

/* Until its model has loaded, an overridden member is an orphan, and in no tree. */
static void note_orphans(Search *search)
{
    const World *world = &search->workspace->scene->world;
    for (Query q = world_query(world, COMPONENT_ORPHAN); query_next(&q);) {
        Id home = home_of(world, q.entity);
        if (home == SCENE_DOCUMENT ? search->has_stage : id_map_get(&search->seen, home))
            note_entity(search, q.entity);
    }
}

static void follow_references(Search *search)
{
    const World *world = &search->workspace->scene->world;
    while (search->waiting.count) {
        Id id = array_pop(&search->waiting);
        Asset *own = catalog_find(&search->workspace->catalog, id);
        if (own)
            catalog_want_whole(search->workspace->scene, own);
        Entity entity = world_find(world, id);
        if (entity && !world_has(world, entity, COMPONENT_IMPORTED) &&
            is_prefab_root(world, entity))
            note_tree(search, entity);
        else if (entity && !world_has(world, entity, COMPONENT_IMPORTED))
            note_entity(search, entity);
        else
            catalog_want(&search->workspace->catalog, id);
    }
}

static void finish_search(Search *search)
{
    do {
        follow_references(search);
        note_orphans(search);
    } while (search->waiting.count);
    id_map_free(&search->seen);
    array_free(&search->waiting);
}

void want_asset(Workspace *workspace, Id id)
{
    Search search = {workspace};
    note_id(&search, REFERS_TO_PREFAB, id);
    finish_search(&search);
}

void want_assets_of_records(Workspace *workspace, const RecordList *records)
{
    Search search = {workspace};
    Record record;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);)
        note_record(&search, &record);
    finish_search(&search);
}

void want_assets_of_stage(Workspace *workspace)
{
    Search search = {workspace, .has_stage = true};
    scene_update(workspace->scene);
    note_entity(&search, scene_settings(workspace->scene));
    note_tree(&search, NO_ENTITY);
    if (scene_stage(workspace->scene) != SCENE_DOCUMENT)
        note_id(&search, REFERS_TO_PREFAB, scene_stage(workspace->scene));

    /* A model's materials are wanted with it, and an edited one may use other images. */
    follow_references(&search);
    for (size_t i = 0; i < workspace->catalog.assets.count; i++) {
        const Asset *asset = workspace->catalog.assets.items[i];
        for (size_t k = 0; asset->is_wanted && k < asset->installed.materials.count; k++)
            note_id(&search, REFERS_TO_MATERIAL, asset->installed.materials.items[k]);
    }
    finish_search(&search);
}
