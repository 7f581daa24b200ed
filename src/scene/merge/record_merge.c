#include "scene/merge/record_merge.h"

#include "scene/ordered_fields.h"
#include "scene/prefab/overrides.h"

enum {
    /* What kind of object it is: a plain one, an instance's root, or a member. */
    KIND = COMPONENT_BIT(COMPONENT_INSTANCE) | COMPONENT_BIT(COMPONENT_MEMBER),
    PLACE = COMPONENT_BIT(COMPONENT_PARENT) | COMPONENT_BIT(COMPONENT_TRANSFORM),
};

bool record_is_implied(const Record *record)
{
    enum { BARE_MEMBER = COMPONENT_BIT(COMPONENT_MEMBER) | COMPONENT_BIT(COMPONENT_HOME) };
    return !(record->components & ~BARE_MEMBER) || record_has(record, COMPONENT_IMPORTED);
}

bool record_inherits(const Record *record)
{
    return record->components & KIND;
}

bool record_says_same(const Record *a, const Record *b)
{
    return record_equal(a, b) || (record_is_implied(a) && record_is_implied(b));
}

void flat_record_init(FlatRecord *flat, const Record *record)
{
    static const Overrides none = {0};
    const Overrides *overrides =
        record_has(record, COMPONENT_OVERRIDES) ? &record->values.overrides : &none;
    *flat = (FlatRecord){{record->id}};
    for (Component c = 0; c < SAVED_COMPONENT_COUNT; c++) {
        const FieldTable *table = component_types[c].fields;
        if (record_has(record, c)) {
            record_add(&flat->record, c, record_const_value(record, c));
            flat->added |= COMPONENT_BIT(c);
            flat->given[c] = fields_all(table);
        } else if (c < INHERITED_COMPONENT_COUNT && record->components & KIND) {
            flat->added |= overrides->added & COMPONENT_BIT(c);
            flat->lacking |= overrides->removed & COMPONENT_BIT(c);
            flat->given[c] = overrides->fields[c];
            fields_copy(table, flat->given[c], record_add(&flat->record, c, NULL),
                        overrides_const_value(overrides, c));
        } else {
            flat->lacking |= COMPONENT_BIT(c);
        }
    }
}

FieldMask flat_record_differing(const FlatRecord *a, const FlatRecord *b, Component component)
{
    const FieldTable *table = component_types[component].fields;
    FieldMask shared = a->given[component] & b->given[component];
    FieldMask differing = a->given[component] ^ b->given[component];
    if (shared)
        differing |= shared & fields_differing(table, record_const_value(&a->record, component),
                                               record_const_value(&b->record, component));
    FieldMask together = component == COMPONENT_TRANSFORM ? TRANSFORM_ROTATION
                         : component == COMPONENT_PARENT  ? fields_all(table)
                                                          : 0;
    return differing & together ? differing | together : differing;
}

static bool presence_differs(const FlatRecord *a, const FlatRecord *b, Component component)
{
    return ((a->added ^ b->added) | (a->lacking ^ b->lacking)) & COMPONENT_BIT(component);
}

static ComponentMask changed_components(const FlatRecord *a, const FlatRecord *b)
{
    ComponentMask changed = 0;
    for (Component c = 0; c < SAVED_COMPONENT_COUNT; c++)
        if (presence_differs(a, b, c) || flat_record_differing(a, b, c))
            changed |= COMPONENT_BIT(c);
    return changed;
}

static void take_presence(FlatRecord *to, const FlatRecord *from, Component component)
{
    ComponentMask bit = COMPONENT_BIT(component);
    to->added = (to->added & ~bit) | (from->added & bit);
    to->lacking = (to->lacking & ~bit) | (from->lacking & bit);
}

/* A field that `from` does not give keeps its value, which counts if the object ends up plain. */
static void take_fields(FlatRecord *to, const FlatRecord *from, Component component,
                        FieldMask fields)
{
    if (!record_has(&to->record, component))
        record_add(&to->record, component, NULL);
    fields_copy(component_types[component].fields, fields & from->given[component],
                record_value(&to->record, component), record_const_value(&from->record, component));
    to->given[component] = (to->given[component] & ~fields) | (from->given[component] & fields);
}

/* A group, such as a texture map, is merged by its own fields. `merged` starts as the winner's. */
static void merge_groups(const FieldTable *table, const void *base, void *merged, const void *loser)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->type != FIELD_GROUP)
            continue;
        const void *old = field_const_value(field, base);
        void *group = field_value(field, merged);
        fields_copy(field->group, ~fields_differing(field->group, old, group), group,
                    field_const_value(field, loser));
        merge_groups(field->group, old, group, field_const_value(field, loser));
    }
}

/* For a component that both sides have changed. `merged` starts as the winner's. Returns whether
 * there is a conflict. */
static bool merge_component(const FlatRecord *base, FlatRecord *merged, const FlatRecord *loser,
                            Component c)
{
    FieldMask differing = flat_record_differing(merged, loser, c);
    if ((base->lacking | merged->lacking | loser->lacking) & COMPONENT_BIT(c))
        return differing || presence_differs(merged, loser, c);

    FieldMask won = flat_record_differing(base, merged, c);
    FieldMask offered = flat_record_differing(base, loser, c);
    if (!presence_differs(base, merged, c))
        take_presence(merged, loser, c);
    const FlatRecord winner = *merged;
    take_fields(merged, loser, c, offered & ~won);
    merge_groups(component_types[c].fields, record_const_value(&base->record, c),
                 record_value(&merged->record, c), record_const_value(&loser->record, c));

    /* Each side may have moved one end of a range, and so past the other. */
    FieldMask crossed = ordered_fields_crossed(c, record_const_value(&merged->record, c));
    if (!(crossed & won && crossed & offered) || crossed & ~merged->given[c])
        crossed = 0;
    take_fields(merged, &winner, c, crossed);
    return (won & offered & differing) || crossed;
}

/* An object that has become plain has no prefab to fill its gaps, so the plain side does. */
static void fill_gaps(FlatRecord *merged, const FlatRecord *plain)
{
    for (Component c = 0; c < INHERITED_COMPONENT_COUNT; c++) {
        take_fields(merged, plain, c, ~merged->given[c]);
        if (!((merged->added | merged->lacking) & COMPONENT_BIT(c)))
            take_presence(merged, plain, c);
    }
}

/* When a side has made a prefab of an object, the values that moved into the prefab have not
 * changed. So the base, and the other side if it is `plain`, are made to leave them to it too. */
static void leave_to_prefab(FlatRecord *base, FlatRecord *plain, const FlatRecord *packed)
{
    for (Component c = 0; c < INHERITED_COMPONENT_COUNT; c++) {
        if ((packed->added | packed->lacking) & COMPONENT_BIT(c))
            continue;
        if (plain)
            plain->given[c] &= packed->given[c] | flat_record_differing(base, plain, c);
        if (plain && !presence_differs(base, plain, c))
            take_presence(plain, packed, c);
        base->given[c] &= packed->given[c];
        take_presence(base, packed, c);
    }
}

static void unflatten(const FlatRecord *flat, Record *record)
{
    bool inherits = flat->added & KIND;
    Overrides overrides = {flat->added & OPTIONAL_COMPONENTS, flat->lacking & OPTIONAL_COMPONENTS};
    record->id = flat->record.id;
    record->components = 0;
    for (Component c = 0; c < SAVED_COMPONENT_COUNT; c++) {
        if (inherits && c < INHERITED_COMPONENT_COUNT)
            overrides_set(&overrides, c, flat->given[c], record_const_value(&flat->record, c));
        else if (flat->added & COMPONENT_BIT(c))
            record_add(record, c, record_const_value(&flat->record, c));
    }
    if (inherits)
        record_set_overrides(record, &overrides);
}

static Id parent_of(const Record *record)
{
    return record_has(record, COMPONENT_PARENT) ? record->values.parent.id : 0;
}

/* Firefly never edits keys that it does not know, so they are the side's that has changed them. */
static void merge_unknown_keys(const Record *base, const Record *winner, const Record *loser,
                               Record *merged)
{
    bool had_any = record_has(base, COMPONENT_UNKNOWN_KEYS);
    bool is_as_before = had_any == record_has(winner, COMPONENT_UNKNOWN_KEYS) &&
                        (!had_any || base->values.unknown_keys.json.index ==
                                         winner->values.unknown_keys.json.index);
    const Record *source = is_as_before ? loser : winner;
    if (record_has(source, COMPONENT_UNKNOWN_KEYS))
        record_add(merged, COMPONENT_UNKNOWN_KEYS, &source->values.unknown_keys);
}

/* Returns false if the two cannot be combined. */
static bool merge_fields(const Record *base, const Record *winner, const Record *loser,
                         Record *merged)
{
    FlatRecord old, won, lost;
    flat_record_init(&old, base);
    flat_record_init(&won, winner);
    flat_record_init(&lost, loser);
    if (!record_inherits(base) && record_inherits(winner))
        leave_to_prefab(&old, record_inherits(loser) ? NULL : &lost, &won);
    if (!record_inherits(base) && record_inherits(loser))
        leave_to_prefab(&old, record_inherits(winner) ? NULL : &won, &lost);
    ComponentMask by_winner = changed_components(&old, &won);
    ComponentMask by_loser = changed_components(&old, &lost);

    FlatRecord result = won;
    ComponentMask conflicts = 0;
    for (ComponentMask rest = by_loser; rest;) {
        Component c = components_take(&rest);
        if (by_winner & COMPONENT_BIT(c)) {
            conflicts |= merge_component(&old, &result, &lost, c) ? COMPONENT_BIT(c) : 0;
        } else {
            take_presence(&result, &lost, c);
            take_fields(&result, &lost, c, ~(FieldMask)0);
        }
    }

    bool one_is_member = (winner->components ^ loser->components) & COMPONENT_BIT(COMPONENT_MEMBER);
    if ((by_winner & KIND && by_loser & KIND && changed_components(&won, &lost) & KIND) ||
        (one_is_member && conflicts & COMPONENT_BIT(COMPONENT_PARENT)))
        return false;

    /* A transform means something only under the parent that it was made for. */
    if (conflicts & PLACE && parent_of(winner) != parent_of(loser) && !one_is_member) {
        take_fields(&result, &won, COMPONENT_PARENT, ~(FieldMask)0);
        take_fields(&result, &won, COMPONENT_TRANSFORM, ~(FieldMask)0);
    }
    if (!(result.added & KIND))
        fill_gaps(&result, winner->components & KIND ? &lost : &won);
    unflatten(&result, merged);
    record_set_home(merged, record_home(winner));
    merge_unknown_keys(base, winner, loser, merged);
    return true;
}

/* A member with no line in its file is still there, with no overrides. But if it `was_plain`, it
 * has been deleted, and for a member that is to be switched off. */
static const Record *or_bare_member(const Record *record, const Record *member, bool was_plain,
                                    Record *storage)
{
    if (record->components || !member)
        return record;
    storage->id = member->id;
    storage->components = 0;
    record_add(storage, COMPONENT_MEMBER, &member->values.member);
    record_set_home(storage, record_home(member));
    Overrides overrides = {0};
    overrides_set(&overrides, COMPONENT_ENABLED, was_plain, &(Enabled){false});
    record_set_overrides(storage, &overrides);
    return storage;
}

void record_merge(const Record *base, const Record *winner, const Record *loser, Record *merged)
{
    const Record *sides[] = {base, winner, loser};
    const Record *member = NULL;
    Record bare[COUNT_OF(sides)];
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        member = record_has(sides[i], COMPONENT_MEMBER) ? sides[i] : member;
    bool was_plain = base->components && !record_has(base, COMPONENT_MEMBER);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = or_bare_member(sides[i], member, was_plain, &bare[i]);

    bool all_exist = sides[0]->components && sides[1]->components && sides[2]->components;
    bool has_new_owner = member && record_equal(base, winner) && loser->components;
    if (record_says_same(base, winner) && (has_new_owner || !record_says_same(base, loser)))
        *merged = *sides[2];
    else if (!all_exist || record_says_same(base, loser) || record_says_same(sides[1], sides[2]) ||
             !merge_fields(sides[0], sides[1], sides[2], merged))
        *merged = *sides[1];
}
