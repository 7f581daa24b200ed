/* shortcuts.h: which action a key stands for, on any keyboard layout. */
#pragma once

#include "editor/actions/actions.h"

typedef struct {
    const char *key, *code; /* as in the browser's KeyboardEvent */
    bool mod, alt, shift;
} KeyPress;

/* NULL if there is none. */
const Action *shortcut_action(const KeyPress *press);
