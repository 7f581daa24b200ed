#include "edit/subtree.h"

#include "edit/animation/keys.h"
#include "scene/file/document_write.h"
#include "scene/prefab/overrides.h"
#include "scene/record_index.h"

bool subtrees_is_borrowed(const Scene *scene, const Subtrees *subtrees, Entity entity)
{
    const Member *member = member_get(&scene->world, entity);
    return member && !id_map_get(&subtrees->instances, member->owner);
}

/* The orphans of each instance, as a chain. */
typedef struct {
    IdMap first_by_owner, next_by_orphan;
} Orphans;

static Orphans find_orphans(const World *world)
{
    Orphans orphans = {0};
    for (Query q = world_query(world, COMPONENT_ORPHAN); query_next(&q);) {
        if (!is_orphan(world, q.entity))
            continue;
        Id owner = member_get(world, q.entity)->owner;
        Entity next = id_map_get(&orphans.first_by_owner, owner);
        if (next)
            id_map_put(&orphans.next_by_orphan, q.entity, next);
        id_map_put(&orphans.first_by_owner, owner, q.entity);
    }
    return orphans;
}

/* Its orphans come next, since an object that is shown under it may name one as its parent. */
static void add_instance(const World *world, Entity root, const Orphans *orphans,
                         Subtrees *subtrees)
{
    id_map_put(&subtrees->instances, world_id(world, root), 1);
    array_push(&subtrees->recorded, root);
    for (Entity orphan = id_map_get(&orphans->first_by_owner, world_id(world, root)); orphan;
         orphan = id_map_get(&orphans->next_by_orphan, orphan))
        array_push(&subtrees->recorded, orphan);
}

Subtrees subtrees_find(const Scene *scene, const EntityArray *roots)
{
    const World *world = &scene->world;
    Subtrees subtrees = {0};
    Orphans orphans = {0};
    for (size_t i = 0; i < roots->count; i++) {
        Entity root = roots->items[i];
        for (Entity entity = root; entity;
             entity = hierarchy_next(&scene->hierarchy, entity, root)) {
            if (is_instance_root(world, entity)) {
                orphans = subtrees.instances.count ? orphans : find_orphans(world);
                add_instance(world, entity, &orphans, &subtrees);
            } else if (subtrees_is_borrowed(scene, &subtrees, entity) ||
                       document_needs_record(scene, entity)) {
                array_push(&subtrees.recorded, entity);
            }
        }
    }
    id_map_free(&orphans.first_by_owner);
    id_map_free(&orphans.next_by_orphan);
    return subtrees;
}

void subtrees_free(Subtrees *subtrees)
{
    id_map_free(&subtrees->instances);
    array_free(&subtrees->recorded);
}

/* A member may name a parent that is gone, and be shown under another. */
static void take_shown_parent(const Scene *scene, Entity entity, Record *record)
{
    Parent parent = {world_id(&scene->world, scene_node(scene, entity)->parent),
                     parent_get(&scene->world, entity)->order};
    if (record_has(record, COMPONENT_MEMBER))
        record_add(record, COMPONENT_PARENT, &parent);
    record_remove(record, COMPONENT_MEMBER);
}

static void become_plain(const Scene *scene, Entity entity, Record *record)
{
    const World *world = &scene->world;
    take_shown_parent(scene, entity, record);
    record_remove(record, COMPONENT_INSTANCE);
    record_remove(record, COMPONENT_OVERRIDES);
    for (Component component = 0; component < INHERITED_COMPONENT_COUNT; component++)
        if (world_has(world, entity, component))
            record_add(record, component, world_get(world, entity, component));
}

void subtrees_lift(const Scene *scene, Entity entity, Entity source, Record *record)
{
    /* A root that is no longer an instance of a prefab with clips still plays those. */
    const World *world = &scene->world;
    Id prefab = world_id(world, source);
    bool keeps_clips = animation_get(world, entity) &&
                       (clips_find(&scene->clips, prefab, (Pooled){0}) || clip_loan(world, entity));
    if (!is_inheriting(world, source)) {
        become_plain(scene, entity, record);
        if (keeps_clips)
            record->values.inherited.animation.source = prefab;
        return;
    }
    Overrides merged = edit_overrides_of(world, source);
    if (record_has(record, COMPONENT_OVERRIDES))
        overrides_merge(&merged, &record->values.overrides);
    if (keeps_clips)
        overrides_set(&merged, COMPONENT_ANIMATION, ANIMATION_SOURCE,
                      &(Animation){.source = prefab});
    record_set_overrides(record, &merged);

    if (is_instance_root(world, source)) {
        take_shown_parent(scene, entity, record);
        record_add(record, COMPONENT_INSTANCE, instance_get(world, source));
    } else {
        record->values.member.owner =
            id_in_copy(member_get(world, source)->owner, world_id(world, source), record->id);
    }
}

static bool is_switched_off_plain(const Scene *scene, Entity entity, const Record *record)
{
    return !record_has(record, COMPONENT_MEMBER) && scene_node(scene, entity)->flags & NODE_OFF;
}

void subtrees_copy(const Scene *scene, const EntityArray *roots, RecordList *records)
{
    const World *world = &scene->world;
    Subtrees subtrees = subtrees_find(scene, roots);
    for (size_t i = 0; i < subtrees.recorded.count; i++) {
        Entity entity = subtrees.recorded.items[i];
        Record record;
        record_read(world, world_id(world, entity), &record);

        /* Parents come first, so a nested root has become an instance before its members ask. */
        bool is_borrowed = subtrees_is_borrowed(scene, &subtrees, entity);
        for (Entity source = entity;
             record_has(&record, COMPONENT_MEMBER) &&
             !id_map_get(&subtrees.instances, record.values.member.owner);) {
            source = instances_source(world, source);
            subtrees_lift(scene, entity, source, &record);
        }
        if (is_borrowed && is_switched_off_plain(scene, entity, &record))
            continue;
        if (record_has(&record, COMPONENT_INSTANCE))
            id_map_put(&subtrees.instances, record.id, 1);
        record_list_push(records, &record);
    }
    subtrees_free(&subtrees);
}

static void copy_keys(const Scene *scene, Entity root, const IdMap *copied, RecordList *records)
{
    const World *world = &scene->world;
    IdArray keys = {0};
    Record record;
    for (Entity entity = scene_first(scene, root); entity;
         entity = scene_next(scene, entity, root)) {
        keys_list(scene, entity, &keys);

        /* A member's new id follows from its owner's, so a keyed one needs a record to tell. */
        if (keys.count && !id_map_get(copied, world_id(world, entity)))
            array_push(&keys, world_id(world, entity));
        while (keys.count) {
            record_read(world, array_pop(&keys), &record);
            record_list_push(records, &record);
        }
    }
    array_free(&keys);
}

void subtrees_copy_with_keys(const Scene *scene, const EntityArray *roots, RecordList *records)
{
    subtrees_copy(scene, roots, records);
    if (!clips_find(&scene->clips, scene_stage(scene), (Pooled){0}))
        return;
    RecordIndex index = record_index_create(records);
    for (size_t i = 0; i < roots->count; i++)
        copy_keys(scene, roots->items[i], &index.number_by_id, records);
    record_index_free(&index);
}

typedef struct {
    IdMap index_by_old_id; /* 1 + an index into `new_ids` */
    IdArray new_ids;
} Renaming;

static Id renamed_id(const Renaming *renaming, Id old_id)
{
    uint32_t number = id_map_get(&renaming->index_by_old_id, old_id);
    return number && number <= renaming->new_ids.count ? renaming->new_ids.items[number - 1] : 0;
}

static void note_new_id(Renaming *renaming, Id old_id, Id new_id)
{
    array_push(&renaming->new_ids, new_id);
    id_map_put(&renaming->index_by_old_id, old_id, (uint32_t)renaming->new_ids.count);
}

/* A dimension that is copied with its objects measures the copies. */
static void follow_anchors(const Renaming *renaming, Record *record)
{
    Dimension *dimension = &record->values.inherited.dimension;
    Id *objects[] = {&dimension->from.object, &dimension->to.object, &dimension->corner.object};
    for (size_t i = 0; record_has(record, COMPONENT_DIMENSION) && i < COUNT_OF(objects); i++)
        if (renamed_id(renaming, *objects[i]))
            *objects[i] = renamed_id(renaming, *objects[i]);
}

/* A root's parent becomes 0. */
void subtrees_rename(const RecordList *records, Id home, SubtreeRenamer *rename, void *context,
                     RecordList *renamed)
{
    Renaming renaming = {0};
    Record record;
    const Member *member = &record.values.member;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);)
        if (!record_has(&record, COMPONENT_MEMBER))
            note_new_id(&renaming, record.id, rename(context, record.id));
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);)
        if (record_has(&record, COMPONENT_MEMBER) && renamed_id(&renaming, member->owner))
            note_new_id(&renaming, record.id,
                        id_in_copy(record.id, member->owner, renamed_id(&renaming, member->owner)));

    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        record.id = renamed_id(&renaming, record.id);
        if (record_has(&record, COMPONENT_MEMBER))
            record.values.member.owner = renamed_id(&renaming, member->owner);
        if (record_has(&record, COMPONENT_PARENT))
            record.values.parent.id = renamed_id(&renaming, record.values.parent.id);
        if (record_has(&record, COMPONENT_KEY))
            record.values.key.target = renamed_id(&renaming, record.values.key.target);
        follow_anchors(&renaming, &record);
        record_set_home(&record, home);
        if (record.id)
            record_list_push(renamed, &record);
    }
    id_map_free(&renaming.index_by_old_id);
    array_free(&renaming.new_ids);
}

/* Rigs and clips find objects by the distances between their ids, so the copies of an unpacked
 * character keep those. An instance's root must still be random; see id_in_copy. */
typedef struct {
    IdGenerator *generator;
    Id shift; /* 0 unless they are kept */
    IdMap instances;
} FreshIds;

static FreshIds fresh_ids_for(Scene *scene, const RecordList *records)
{
    FreshIds fresh = {&scene->ids};
    Record record;
    for (Bytes rest = buffer_bytes(records); record_list_next(&rest, &record);) {
        const Mesh *mesh =
            record_has(&record, COMPONENT_MESH)
                ? library_find_mesh(&scene->library, record.values.inherited.mesh.mesh)
                : NULL;
        if (!fresh.shift && (record_has(&record, COMPONENT_ANIMATION) || (mesh && mesh->rig)))
            fresh.shift = id_generate(&scene->ids);
        if (record_has(&record, COMPONENT_INSTANCE))
            id_map_put(&fresh.instances, record.id, 1);
    }
    return fresh;
}

static Id fresh_id(void *context, Id old_id)
{
    const FreshIds *fresh = context;
    return fresh->shift && !id_map_get(&fresh->instances, old_id) ? old_id + fresh->shift
                                                                  : id_generate(fresh->generator);
}

static void give_distinct_name(Scene *scene, Record *record)
{
    Name *name = &record->values.inherited.name;
    if (!record_has(record, COMPONENT_NAME)) {
        if (!record_has(record, COMPONENT_OVERRIDES) ||
            !record->values.overrides.fields[COMPONENT_NAME])
            return;
        name = &record->values.overrides.values.name;
    }
    name->text =
        name_index_distinct(&scene->names, &scene->pool, pool_string(&scene->pool, name->text));
}

void subtrees_paste(History *history, const RecordList *records, Placement *placement,
                    EntityArray *roots)
{
    Scene *scene = history->scene;
    RecordList renamed = {0};
    FreshIds fresh = fresh_ids_for(scene, records);
    subtrees_rename(records, placement->home, fresh_id, &fresh, &renamed);
    id_map_free(&fresh.instances);
    Record record;
    for (Bytes rest = buffer_bytes(&renamed); record_list_next(&rest, &record);) {
        if (record_has(&record, COMPONENT_KEY)) {
            if (record.values.key.target)
                keys_put(history, record.values.key);
            continue;
        }
        bool is_root = record_has(&record, COMPONENT_PARENT) && !record.values.parent.id;
        if (is_root) {
            record.values.parent = placement_take(history, placement);
            give_distinct_name(scene, &record);
        }
        Entity entity = edit_write(history, &record);
        if (is_root)
            array_push(roots, entity);
    }
    buffer_free(&renamed);
}
