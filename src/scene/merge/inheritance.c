#include "scene/merge/inheritance.h"

#include "scene/merge/record_merge.h"
#include "scene/prefab/instances.h"
#include "scene/prefab/overrides.h"

/* A list's instances, chained by prefab. Links are 1 + an index. */
typedef struct {
    IdArray owners;
    U32Array next;
    IdMap first_by_prefab;
    Id home;
} InstanceChains;

static InstanceChains chain_instances(const RecordList *list)
{
    InstanceChains chains = {0};
    Record record;
    for (Bytes rest = buffer_bytes(list); record_list_next(&rest, &record);) {
        if (!record_has(&record, COMPONENT_INSTANCE) || record_has(&record, COMPONENT_MEMBER))
            continue;
        Id prefab = record.values.instance.prefab;
        array_push(&chains.owners, record.id);
        array_push(&chains.next, id_map_get(&chains.first_by_prefab, prefab));
        id_map_put(&chains.first_by_prefab, prefab, (uint32_t)chains.owners.count);
        chains.home = record_home(&record);
    }
    return chains;
}

static IdMap list_lacking(const RecordList *others, const RecordList *list)
{
    IdMap lacking = {0};
    Record record;
    for (Bytes rest = buffer_bytes(others); record_list_next(&rest, &record);)
        id_map_put(&lacking, record.id, 1);
    for (Bytes rest = buffer_bytes(list); record_list_next(&rest, &record);)
        id_map_remove(&lacking, record.id);
    return lacking;
}

void inheritance_list_members(const World *world, const RecordList *others, RecordList *list)
{
    IdMap lacking = list_lacking(others, list);
    InstanceChains chains = chain_instances(list);
    for (Query q = world_query(world, COMPONENT_HOME); lacking.count && query_next(&q);) {
        Id prefab = ((const Home *)q.value)->document;
        for (uint32_t link = id_map_get(&chains.first_by_prefab, prefab); link;
             link = chains.next.items[link - 1]) {
            ASSERT(chains.owners.items);
            Id owner = chains.owners.items[link - 1];
            Id id = id_in_copy(world_id(world, q.entity), prefab, owner);
            if (!id_map_get(&lacking, id) || key_get(world, q.entity))
                continue;
            Record member = {id};
            record_add(&member, COMPONENT_MEMBER, &(Member){owner});
            record_set_home(&member, chains.home);
            record_list_push(list, &member);
            id_map_remove(&lacking, id);
        }
    }
    array_free(&chains.owners);
    array_free(&chains.next);
    id_map_free(&chains.first_by_prefab);
    id_map_free(&lacking);
}

static Entity find_source(const World *world, const RecordIndex *side, const Record *record)
{
    Record owner = *record;
    if (record_has(record, COMPONENT_MEMBER))
        record_index_read(side, record->values.member.owner, &owner);
    if (!record_has(&owner, COMPONENT_INSTANCE))
        return NO_ENTITY;
    return world_find(world, id_in_copy(record->id, owner.id, owner.values.instance.prefab));
}

static void pin(Record *record, Component component, FieldMask fields, const void *value)
{
    Overrides overrides =
        record_has(record, COMPONENT_OVERRIDES) ? record->values.overrides : (Overrides){0};
    overrides_set(&overrides, component, fields, value);
    record_set_overrides(record, &overrides);
}

void inheritance_spell_out(const World *world, const RecordIndex *side, Record *base,
                           Record *inheriting, const Record *plain)
{
    Entity source = find_source(world, side, inheriting);
    bool was_unpacked = record_inherits(base);
    FlatRecord old, heir, other;
    flat_record_init(&old, base);
    flat_record_init(&heir, inheriting);
    flat_record_init(&other, plain);
    for (Component c = 0; source && c < INHERITED_COMPONENT_COUNT; c++) {
        const void *value = world_get(world, source, c);
        if (value && was_unpacked) {
            pin(inheriting, c, old.given[c] & ~heir.given[c], value); /* it was reverted */
            pin(base, c, heir.given[c] & ~old.given[c], value);
        } else if (value && record_has(base, c)) {
            FieldMask changed =
                fields_differing(component_types[c].fields, record_const_value(base, c), value);
            pin(inheriting, c, changed & flat_record_differing(&old, &other, c) & ~heir.given[c],
                value);
        }
    }
}
