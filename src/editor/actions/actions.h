/* actions.h: all that a user can choose. The menus, the palette, the shortcut sheet and the keys
 * are made from this one table. */
#pragma once

#include "base/base.h"

typedef enum {
    NEEDS_NOTHING,
    NEEDS_SELECTION,
    NEEDS_TWO,
    NEEDS_THREE,
    NEEDS_INSTANCE,
    NEEDS_OPEN_PREFAB,
    NEEDS_UNDO,
    NEEDS_REDO,
    NEEDS_HIDDEN,
    NEEDS_LOCKED,
    NEEDS_CAMERA,
    NEEDS_WALL,
    NEEDS_ISOLATABLE,
} ActionNeed;

typedef struct {
    const char *menu; /* "Object", or "Object/Align" for a submenu */
    const char *label;
    const char *shortcuts; /* "Mod+Shift+Z Mod+Y": modifiers in the order Mod, Alt, Shift */

    /* A command, as JSON with ' for ", or else the name of something that only the page can do. */
    const char *deed;
    ActionNeed need;

    /* "key=value": it has a check mark while that setting or state has that value. */
    const char *checked_when;
    bool starts_section;
} Action;

extern const Action actions[];
extern const size_t action_count;
