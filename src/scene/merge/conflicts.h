/* conflicts.h: what the user and another writer have both changed, until the user has chosen.
 *
 * The world shows the user's version. A conflict is the two results that a merge gave for one
 * entity; they differ in the disputed fields, and so hold the other writer's values. It is open
 * while the world lacks those values, so undo and redo close and reopen it by themselves. */
#pragma once

#include "base/id_map.h"
#include "scene/merge/tree_merge.h"

typedef struct {
    Id id;
    size_t start; /* of its two records, mine and then theirs */
} Conflict;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Conflict) list;
    IdMap number_by_id; /* 1 + an index into `list` */
    RecordList records; /* only grows, until the list is empty */
    uint32_t revision;
} Conflicts;

void conflicts_free(Conflicts *conflicts);

/* Does nothing if the two say the same. Fields that are disputed already stay so. */
void conflicts_add(Conflicts *conflicts, const Record *mine, const Record *theirs);
void conflicts_add_all(Conflicts *conflicts, const Merged *merged);
void conflicts_remove(Conflicts *conflicts, Id id);

void conflicts_read(const Conflicts *conflicts, size_t index, Record *mine, Record *theirs);

/* `current` with the other writer's values in the disputed fields. Returns whether that is a
 * change, which is to say whether the entity has an open conflict. */
bool conflicts_take_theirs(const Conflicts *conflicts, const Record *current, Record *taken);

/* The same for an entity as the world has it. */
bool conflicts_is_open(const Conflicts *conflicts, const World *world, Id id);
size_t conflicts_count_open(const Conflicts *conflicts, const World *world);

/* For each conflict, the index of the one that it must be settled with. A deleted object and all
 * below it are one question, and the highest stands for it. The caller frees the array. */
U32Array conflicts_group(const Conflicts *conflicts);

/* The prefab, material or scene that a conflict is in. */
Id conflict_document(const Conflicts *conflicts, size_t index);
