/* record.h: all that the document says of one entity, and nothing that can be derived.
 *
 * A record is the unit of everything that moves entities about: one line of a file, one entry of
 * an undo step or of the journal, one object on the clipboard. The record of an instance's root or
 * member holds its overrides instead of its inherited components. */
#pragma once

#include "scene/components.h"

typedef struct {
    Id id;
    ComponentMask components; /* none says that the entity does not exist */
    ComponentValues values;   /* only those in `components` count */
} Record;

/* Records packed to the size of what they hold. A zeroed list is empty. */
typedef Buffer RecordList;

/* An object with default values, at the top level of the scene. */
void record_init_object(Record *record, Id id);
void record_init_settings(Record *record);

static inline bool record_has(const Record *record, Component component)
{
    return record->components & COMPONENT_BIT(component);
}

/* Adds the component, or resets it, to `value` or else its defaults. Returns where it is kept. */
void *record_add(Record *record, Component component, const void *value);
void record_remove(Record *record, Component component);
void *record_value(Record *record, Component component);
const void *record_const_value(const Record *record, Component component);

Id record_home(const Record *record);
void record_set_home(Record *record, Id document);

/* Keeps them only if they say anything. */
void record_set_overrides(Record *record, const Overrides *overrides);

bool record_equal(const Record *a, const Record *b);

/* Reads the entity with this id, which need not exist. */
void record_read(const World *world, Id id, Record *record);

/* Makes the world agree with `record`: creates, overwrites or destroys. Inherited components
 * follow at the next scene_update. Returns the entity, if there now is one. */
Entity record_write(World *world, const Record *record);

void record_list_push(RecordList *list, const Record *record);

/*     Record record;
 *     for (Bytes rest = buffer_bytes(list); record_list_next(&rest, &record);) */
bool record_list_next(Bytes *rest, Record *record);
