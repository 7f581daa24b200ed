#include "scene/merge/conflicts.h"

#include "base/union_find.h"
#include "scene/merge/record_merge.h"

void conflicts_free(Conflicts *conflicts)
{
    conflicts->revision += conflicts->list.count > 0;
    array_free(&conflicts->list);
    id_map_free(&conflicts->number_by_id);
    buffer_free(&conflicts->records);
}

void conflicts_read(const Conflicts *conflicts, size_t index, Record *mine, Record *theirs)
{
    Bytes rest = bytes_skip(buffer_bytes(&conflicts->records), conflicts->list.items[index].start);
    record_list_next(&rest, mine);
    record_list_next(&rest, theirs);
}

void conflicts_remove(Conflicts *conflicts, Id id)
{
    uint32_t number = id_map_get(&conflicts->number_by_id, id);
    if (!number)
        return;
    Conflict last = array_pop(&conflicts->list);
    conflicts->list.items[number - 1] = last;
    id_map_put(&conflicts->number_by_id, last.id, number);
    id_map_remove(&conflicts->number_by_id, id);
    conflicts->revision++;
    if (!conflicts->list.count)
        conflicts_free(conflicts);
}

bool conflicts_take_theirs(const Conflicts *conflicts, const Record *current, Record *taken)
{
    uint32_t number = id_map_get(&conflicts->number_by_id, current->id);
    if (!number) {
        *taken = *current;
        return false;
    }
    Record mine, theirs;
    conflicts_read(conflicts, number - 1, &mine, &theirs);
    record_merge(&mine, &theirs, current, taken);
    return !record_says_same(taken, current);
}

void conflicts_add(Conflicts *conflicts, const Record *mine, const Record *theirs)
{
    if (record_says_same(mine, theirs))
        return;
    Record earlier, both;
    conflicts_take_theirs(conflicts, mine, &earlier);
    record_merge(mine, &earlier, theirs, &both);

    conflicts_remove(conflicts, mine->id);
    array_push(&conflicts->list, (Conflict){mine->id, conflicts->records.size});
    id_map_put(&conflicts->number_by_id, mine->id, (uint32_t)conflicts->list.count);
    record_list_push(&conflicts->records, mine);
    record_list_push(&conflicts->records, &both);
    conflicts->revision++;
}

void conflicts_add_all(Conflicts *conflicts, const Merged *merged)
{
    Record mine, theirs;
    Bytes others = buffer_bytes(&merged->theirs);
    for (Bytes rest = buffer_bytes(&merged->mine);
         record_list_next(&rest, &mine) && record_list_next(&others, &theirs);)
        conflicts_add(conflicts, &mine, &theirs);
}

bool conflicts_is_open(const Conflicts *conflicts, const World *world, Id id)
{
    Record current, taken;
    record_read(world, id, &current);
    return conflicts_take_theirs(conflicts, &current, &taken);
}

size_t conflicts_count_open(const Conflicts *conflicts, const World *world)
{
    size_t count = 0;
    for (size_t i = 0; i < conflicts->list.count; i++)
        count += conflicts_is_open(conflicts, world, conflicts->list.items[i].id);
    return count;
}

/* Whether the two sides disagree that it exists, on what it hangs from, or on what it inherits. */
static bool is_about_tree(const Conflicts *conflicts, size_t index, Id anchors[2])
{
    Record mine, theirs;
    conflicts_read(conflicts, index, &mine, &theirs);
    anchors[0] = record_anchor(&mine);
    anchors[1] = record_anchor(&theirs);
    return anchors[0] != anchors[1] || record_inherits(&mine) != record_inherits(&theirs) ||
           record_is_implied(&mine) != record_is_implied(&theirs) ||
           record_prefab(&mine) != record_prefab(&theirs) ||
           record_is_switched_off(&mine) != record_is_switched_off(&theirs);
}

U32Array conflicts_group(const Conflicts *conflicts)
{
    U32Array leaders = {0};
    for (uint32_t i = 0; i < conflicts->list.count; i++)
        array_push(&leaders, i);
    for (uint32_t i = 0; i < leaders.count; i++) {
        Id anchors[2];
        if (!is_about_tree(conflicts, i, anchors))
            continue;
        for (size_t side = 0; side < COUNT_OF(anchors); side++) {
            uint32_t above = id_map_get(&conflicts->number_by_id, anchors[side]);
            if (above && is_about_tree(conflicts, above - 1, (Id[2]){0})) {
                uint32_t leader = union_find_root(leaders.items, above - 1);
                leaders.items[union_find_root(leaders.items, i)] = leader;
            }
        }
    }
    for (uint32_t i = 0; i < leaders.count; i++)
        leaders.items[i] = union_find_root(leaders.items, i);
    return leaders;
}

Id conflict_document(const Conflicts *conflicts, size_t index)
{
    Record mine, theirs;
    conflicts_read(conflicts, index, &mine, &theirs);
    return record_home(mine.components ? &mine : &theirs);
}
