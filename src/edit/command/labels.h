/* labels.h: naming an undo step after what it changed: "Move Chair", "Set Color: 3 objects". */
#pragma once

#include "edit/history.h"

/* "Chair" or "3 objects", in `arena`. */
const char *label_of_objects(const Scene *scene, const EntityArray *objects, Arena *arena);

/* Puts `subject` after the open transaction's label, unless it is empty. */
void label_add_subject(History *history, const char *subject);
