/* editor_state.h: the Editor, for the files of this folder. */
#pragma once

#include "editor/editor.h"
#include "editor/view.h"

struct Editor {
    Commands *commands;
    History *history;
    Scene *scene;
    Picker picker;
    View view;
    IdArray isolated_away; /* what `isolate` hid */
};

extern const CommandGroup view_commands, selection_commands, action_commands;
