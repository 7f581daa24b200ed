/* material_list.h: the materials as the Materials panel lists them, and how many objects use each.
 * Both are kept until a revision says that they may have changed. */
#pragma once

#include "edit/command/command.h"

typedef struct {
    Id id;
    const char *name; /* in the scene's pool */
} ListedMaterial;

/* A zeroed list is ready to use. */
typedef struct {
    ARRAY(ListedMaterial) sorted;   /* by name */
    IdMap users;                    /* by material id: how many objects on the stage */
    uint32_t sorted_at, counted_at; /* 1 + a revision */
} MaterialList;

void material_list_free(MaterialList *list);
