/* record_merge.h: the three-way merge of one entity, field by field.
 *
 * Two sides start from one base. A field that only one side has changed takes that side's value.
 * A field that both have changed takes the winner's. So merging twice, with each side as the winner
 * in turn, gives two results that differ in exactly the fields that conflict. */
#pragma once

#include "scene/record.h"

/* Whether a file would leave the record out: it is absent, a member with no overrides, or a
 * model's own material. */
bool record_is_implied(const Record *record);

/* Whether it is an instance's root or member. */
bool record_inherits(const Record *record);

/* Whether a file would say the same of both. */
bool record_says_same(const Record *a, const Record *b);

/* Deleting an entity conflicts with any change to it. `merged` is none of the other three. */
void record_merge(const Record *base, const Record *winner, const Record *loser, Record *merged);

/* The same value or lack of one, whether a record is a plain object's or holds overrides. */
typedef struct {
    Record record; /* has every component that says anything, inherited ones included */
    ComponentMask added, lacking; /* a component in neither is left to the prefab */
    FieldMask given[SAVED_COMPONENT_COUNT];
} FlatRecord;

void flat_record_init(FlatRecord *flat, const Record *record);

/* The fields of a component that differ, or that only one of the two gives. Fields that make sense
 * only together, such as a rotation and its angles, differ together. */
FieldMask flat_record_differing(const FlatRecord *a, const FlatRecord *b, Component component);
