#include "scene/merge/tree_merge.h"

#include "scene/merge/inheritance.h"
#include "scene/merge/record_merge.h"

typedef enum { SIDE_BASE, SIDE_MINE, SIDE_THEIRS, SIDE_COUNT } Side;

/* A record's place in the tree. */
typedef struct {
    bool exists;
    bool has_line; /* it exists, and is not merely implied */
    bool is_member;
    bool is_off; /* a member that has been deleted */
    Id anchor;
    Id prefab; /* of an instance's root */
} Link;

/* How much of an entity the winner decides, besides the fields that conflict. */
typedef enum { CLAIM_NONE, CLAIM_PLACE, CLAIM_ALL } Claim;

/* One id. */
typedef struct {
    Id id;
    Link links[SIDE_COUNT];

    /* For the winner at hand. */
    Link merged;
    Claim claim;
    bool winner_changed_it;
    bool is_needed; /* on the top of a subtree that the loser deleted */
    uint32_t top;   /* of that subtree: 1 + a row's index, once it is known */
    uint32_t visit;
} Row;

typedef struct {
    const World *world;
    RecordIndex sides[SIDE_COUNT];
    ARRAY(Row) rows;
    IdMap number_by_id; /* 1 + an index into `rows` */
    Side winner, loser;
    uint32_t visit;
} Table;

Id record_anchor(const Record *record)
{
    if (record_has(record, COMPONENT_MEMBER))
        return record->values.member.owner;
    return record_has(record, COMPONENT_PARENT) ? record->values.parent.id : 0;
}

Id record_prefab(const Record *record)
{
    bool is_root = record_has(record, COMPONENT_INSTANCE) && !record_has(record, COMPONENT_MEMBER);
    return is_root ? record->values.instance.prefab : 0;
}

bool record_is_switched_off(const Record *record)
{
    const Overrides *overrides = &record->values.overrides;
    return record_has(record, COMPONENT_OVERRIDES) && overrides->fields[COMPONENT_ENABLED] &&
           !overrides->values.enabled.is_on;
}

static Link link_of(const Record *record)
{
    return (Link){record->components != 0,
                  !record_is_implied(record),
                  record_has(record, COMPONENT_MEMBER),
                  record_is_switched_off(record),
                  record_anchor(record),
                  record_prefab(record)};
}

static Row *find_row(const Table *table, Id id)
{
    uint32_t number = id_map_get(&table->number_by_id, id);
    return number ? &table->rows.items[number - 1] : NULL;
}

static void add_side(Table *table, Side side, const RecordList *list)
{
    table->sides[side] = record_index_create(list);
    Record record;
    for (Bytes rest = buffer_bytes(list); record_list_next(&rest, &record);) {
        if (!find_row(table, record.id)) {
            array_push(&table->rows, (Row){record.id});
            id_map_put(&table->number_by_id, record.id, (uint32_t)table->rows.count);
        }
        find_row(table, record.id)->links[side] = link_of(&record);
    }
}

static void take_place(Record *record, const Record *from)
{
    record->values.parent = from->values.parent;
    if (record_has(record, COMPONENT_TRANSFORM) && record_has(from, COMPONENT_TRANSFORM))
        record->values.inherited.transform = from->values.inherited.transform;
    else
        *record = *from;
}

static void spell_out(const Table *table, Side side, Record *base, Record *own, const Record *other)
{
    if (base->components && record_inherits(own) && other->components && !record_inherits(other))
        inheritance_spell_out(table->world, &table->sides[side], base, own, other);
}

static void merge_row(const Table *table, Row *row, Record *merged)
{
    Record base, winner, loser;
    record_index_read(&table->sides[SIDE_BASE], row->id, &base);
    record_index_read(&table->sides[table->winner], row->id, &winner);
    record_index_read(&table->sides[table->loser], row->id, &loser);
    row->winner_changed_it = row->claim || !record_says_same(&base, &winner);
    if (row->claim == CLAIM_ALL) {
        *merged = winner;
    } else {
        spell_out(table, table->winner, &base, &winner, &loser);
        spell_out(table, table->loser, &base, &loser, &winner);
        record_merge(&base, &winner, &loser, merged);
    }
    if (row->claim == CLAIM_PLACE)
        take_place(merged, &winner);
    row->merged = link_of(merged);
}

static void claim(const Table *table, Row *row, Claim claim)
{
    Record merged;
    row->claim = claim;
    merge_row(table, row, &merged);
}

/* The row that an anchor stands for: a member lives as long as its instance does. */
static Row *anchor_row(const Table *table, Id anchor)
{
    Row *row = find_row(table, anchor);
    return row && row->merged.is_member ? find_row(table, row->merged.anchor) : row;
}

static bool loser_deleted(const Table *table, const Row *row)
{
    return row && row->links[SIDE_BASE].has_line && row->links[table->winner].has_line &&
           !row->links[table->loser].exists;
}

/* The highest of the ancestors that the loser deleted along with `row`. Each row on the way
 * remembers it, so that a deep tree is climbed once. */
static Row *top_of_deletion(Table *table, Row *row)
{
    Row *top = row;
    uint32_t visit = ++table->visit;
    while (!top->top) {
        top->visit = visit;
        Row *above = anchor_row(table, top->links[table->winner].anchor);
        if (!loser_deleted(table, above) || above->visit == visit)
            top->top = 1 + (uint32_t)(top - table->rows.items);
        else
            top = above;
    }
    for (Row *on = row; !on->top; on = anchor_row(table, on->links[table->winner].anchor))
        on->top = top->top;
    return &table->rows.items[top->top - 1];
}

/* If the winner has changed or added anything in a subtree that the loser deleted, all of that
 * subtree stays. */
static void undo_deletions(Table *table)
{
    Row *end = table->rows.items + table->rows.count;
    for (Row *row = table->rows.items; row < end; row++) {
        if (!row->merged.has_line || !row->winner_changed_it)
            continue;
        Row *anchor = anchor_row(table, row->merged.anchor);
        if (loser_deleted(table, row) && !row->merged.is_member)
            top_of_deletion(table, row)->is_needed = true;
        if (loser_deleted(table, anchor) && row->merged.anchor == row->links[table->winner].anchor)
            top_of_deletion(table, anchor)->is_needed = true;
    }
    for (Row *row = table->rows.items; row < end; row++)
        if (loser_deleted(table, row) && top_of_deletion(table, row)->is_needed)
            claim(table, row, CLAIM_ALL);
}

static bool loser_placed(const Table *table, const Row *row)
{
    const Link *won = &row->links[table->winner];
    return row->merged.has_line && !row->claim &&
           (!won->has_line || won->anchor != row->merged.anchor);
}

/* Returns whether it had to. */
static bool withdraw(const Table *table, Row *row)
{
    if (!loser_placed(table, row))
        return false;
    const Link *won = &row->links[table->winner];
    claim(table, row, won->has_line && !won->is_member ? CLAIM_PLACE : CLAIM_ALL);
    return true;
}

static bool hangs_from_nothing(const Table *table, const Row *row)
{
    const Row *anchor = anchor_row(table, row->merged.anchor);
    return anchor && !anchor->merged.exists && anchor->links[table->loser].exists;
}

/* Takes back what the loser has put under a deleted object, or into a cycle. Each chain is climbed
 * as far as an earlier one, and judged from the top down. Returns whether anything moved. */
static bool withdraw_strays(Table *table)
{
    ARRAY(Row *) chain = {0};
    uint32_t first_visit = table->visit + 1;
    bool has_moved = false;
    for (size_t i = 0; i < table->rows.count; i++) {
        uint32_t visit = ++table->visit;
        Row *row = &table->rows.items[i];
        for (; row && row->visit < first_visit; row = anchor_row(table, row->merged.anchor)) {
            row->visit = visit;
            array_push(&chain, row);
        }
        bool is_in_cycle = row && row->visit == visit;
        while (chain.count) {
            Row *last = array_pop(&chain);
            if (is_in_cycle || hangs_from_nothing(table, last))
                has_moved |= withdraw(table, last);
            is_in_cycle &= last != row;
        }
    }
    array_free(&chain);
    return has_moved;
}

/* Whether the loser has made, unpacked or replaced this instance, and the winner has prevailed. */
static bool loser_recast(const Table *table, const Row *owner)
{
    Id prefab = owner->links[table->loser].prefab;
    return prefab != owner->links[SIDE_BASE].prefab && prefab != owner->merged.prefab;
}

static bool claim_all(const Table *table, Row *row)
{
    bool is_new = row->claim != CLAIM_ALL;
    claim(table, row, CLAIM_ALL);
    return is_new;
}

/* The owner of a member, if the merge has left it no instance. */
static Row *lost_owner(const Table *table, const Row *row)
{
    Row *owner = row && row->merged.is_member ? find_row(table, row->merged.anchor) : NULL;
    return owner && !owner->merged.prefab ? owner : NULL;
}

/* An instance stands or falls with its members, and with what hangs from those. */
static bool keep_with_instance(const Table *table, Row *row)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Row *owner = row->links[side].is_member ? find_row(table, row->links[side].anchor) : NULL;
        if (owner && loser_recast(table, owner) && claim_all(table, row))
            return true;
    }
    Row *owner =
        lost_owner(table, row->merged.is_member ? row : find_row(table, row->merged.anchor));
    bool was_plain = row->links[SIDE_BASE].has_line && !row->links[SIDE_BASE].is_member;
    if (!owner || !(row->merged.has_line || was_plain))
        return false;
    bool winner_needs_it = row->winner_changed_it && owner->links[table->winner].prefab &&
                           row->merged.anchor == row->links[table->winner].anchor;
    return claim_all(table, winner_needs_it ? owner : row);
}

/* An instance that the loser made cannot have a member that the winner has kept from it. */
static bool withdraw_instance(const Table *table, const Row *row)
{
    const Link *lost = &row->links[table->loser];
    Row *owner = lost->is_member ? find_row(table, lost->anchor) : NULL;
    bool is_elsewhere = !row->merged.is_member || row->merged.anchor != lost->anchor;
    return owner && row->merged.exists && is_elsewhere && owner->merged.prefab &&
           owner->merged.prefab != owner->links[table->winner].prefab && claim_all(table, owner);
}

/* The nearest member above an added object that only one side has switched off, or NULL. Members'
 * parents are in no record, so the world tells them. */
static Row *newly_off_above(const Table *table, const Row *row)
{
    const World *world = table->world;
    Id id = row->merged.has_line && !row->merged.is_member ? row->merged.anchor : 0;
    for (size_t steps = 0; id && steps < world_count(world); steps++) {
        Row *above = find_row(table, id);
        if (above && above->merged.is_off &&
            above->links[SIDE_MINE].is_off != above->links[SIDE_THEIRS].is_off)
            return above;
        Entity entity = world_find(world, id);
        id = is_member(world, entity) && parent_get(world, entity) ? parent_get(world, entity)->id
                                                                   : 0;
    }
    return NULL;
}

/* A member is deleted by being switched off, which would hide what the other side has hung on it.
 */
static bool keep_in_sight(const Table *table, Row *row)
{
    Row *off = newly_off_above(table, row);
    if (!off)
        return false;
    if (off->links[table->winner].is_off)
        return withdraw(table, row);
    return row->winner_changed_it && row->merged.anchor == row->links[table->winner].anchor &&
           claim_all(table, off);
}

/* Returns whether anything was claimed. */
static bool keep_instances_whole(const Table *table)
{
    bool has_claimed = false;
    for (Row *row = table->rows.items; row < table->rows.items + table->rows.count; row++)
        has_claimed |= keep_with_instance(table, row) || withdraw_instance(table, row) ||
                       keep_in_sight(table, row);
    return has_claimed;
}

static RecordList merge_for(Table *table, Side winner, Side loser)
{
    table->winner = winner;
    table->loser = loser;
    for (Row *row = table->rows.items; row < table->rows.items + table->rows.count; row++) {
        row->is_needed = false;
        row->top = 0;
        claim(table, row, CLAIM_NONE);
    }
    /* An object that goes back to the winner's place for it may find that place deleted. */
    do
        undo_deletions(table);
    while (withdraw_strays(table) || keep_instances_whole(table));

    RecordList records = {0};
    for (size_t i = 0; i < table->rows.count; i++) {
        Record merged;
        merge_row(table, &table->rows.items[i], &merged);
        record_list_push(&records, &merged);
    }
    return records;
}

Merged tree_merge(const World *world, const RecordList *base, const RecordList *mine,
                  const RecordList *theirs)
{
    Table table = {world};
    add_side(&table, SIDE_MINE, mine);
    add_side(&table, SIDE_THEIRS, theirs);
    add_side(&table, SIDE_BASE, base);
    Merged merged = {0};
    if (table.rows.count) {
        merged.mine = merge_for(&table, SIDE_MINE, SIDE_THEIRS);
        merged.theirs = merge_for(&table, SIDE_THEIRS, SIDE_MINE);
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        record_index_free(&table.sides[side]);
    array_free(&table.rows);
    id_map_free(&table.number_by_id);
    return merged;
}

void merged_free(Merged *merged)
{
    buffer_free(&merged->mine);
    buffer_free(&merged->theirs);
}
