/* Makes an Editor, and registers its commands. */
#include "editor/editor_state.h"

Editor *editor_create(Commands *commands)
{
    Editor *editor = NEW(Editor, 1);
    editor->commands = commands;
    editor->history = commands->history;
    editor->scene = commands->history->scene;
    editor->settings = settings_defaults;
    view_init(&editor->view);
    COMMANDS_ADD(commands, selection_commands, editor);
    COMMANDS_ADD(commands, visibility_commands, editor);
    COMMANDS_ADD(commands, view_commands, editor);
    COMMANDS_ADD(commands, animate_commands, editor);
    COMMANDS_ADD(commands, camera_commands, editor);
    COMMANDS_ADD(commands, tool_commands, editor);
    COMMANDS_ADD(commands, input_commands, editor);
    COMMANDS_ADD(commands, action_commands, editor);
    return editor;
}

void editor_destroy(Editor *editor)
{
    ToolState *tool = &editor->tool;
    surroundings_free(&tool->surroundings);
    scatter_free(&tool->scatter);
    array_free(&tool->points);
    array_free(&editor->empties.entities);
    drag_aid_free(&editor->gesture.aid);
    array_free(&editor->gesture.movers);
    view_free(&editor->view);
    memory_free(editor);
}
