/* tags.h: which objects are hidden or locked.
 *
 * The world's HIDDEN and LOCKED tags die with their entities, so they are kept here too, by id. An
 * object gets them back whenever it appears: after an undo, or when its model is loaded. */
#pragma once

#include "scene/components.h"

typedef enum {
    TAG_HIDDEN,
    TAG_LOCKED,
    TAG_ISOLATED, /* hidden only until the isolation ends */
    TAG_COUNT,
} Tag;

/* A zeroed one is empty. */
typedef struct {
    IdMap ids[TAG_COUNT]; /* each is a set */
    uint32_t revision;
} Tags;

void tags_free(Tags *tags);

/* No object need have this id yet. */
void tags_set(Tags *tags, World *world, Id id, Tag tag, bool is_set);

/* Takes the tag from every object. */
void tags_clear(Tags *tags, World *world, Tag tag);

bool tags_any(const Tags *tags);

/* Appends the ids that have the tag, in no particular order. */
void tags_list(const Tags *tags, Tag tag, IdArray *ids);

/* The system. It runs before the hierarchy's, which passes the tags down to descendants. */
void tags_update(const Tags *tags, World *world, Changes *changes);
