/* marks.h: a model of a user's work that knows nothing of merging.
 *
 * An edit writes a value that no other edit ever does: a mark. Whether that edit is still there is
 * then a matter of looking for its mark, wherever prefabs and copies have taken it. */
#pragma once

#include "app/app.h"

enum { MARK_LIMIT = 2048 };

/* For each mark, a hash of the entities that have it, or 0 if none does. */
typedef struct {
    uint32_t places[MARK_LIMIT];
    bool is_on_deleted_member[MARK_LIMIT]; /* which keeps its overrides */
} Marks;

/* Marks count from 1. Both are JSON; the number lies between 0.5 and 1. */
const char *mark_as_name(uint32_t mark, Arena *arena);
const char *mark_as_number(uint32_t mark, Arena *arena);

/* In the documents as they would be saved. */
Marks marks_of_documents(const App *app);

/* In the other writer's side of the open conflicts. */
Marks marks_of_conflicts(const App *app);

/* That side's records, for a log. */
const char *disputed_lines(const App *app, Arena *arena);
