#include "editor/build/tool_table.h"

#include "editor/editor_state.h"

const PointerTool *pointer_tool_of(const Editor *editor)
{
    static const PointerTool *const tools[TOOL_COUNT] = {[TOOL_TAPE] = &tape_tool,
                                                         &angle_tool,
                                                         &walls_tool,
                                                         &outline_tool,
                                                         &place_tool,
                                                         &brush_tool,
                                                         &walk_tool,
                                                         &note_tool};
    return tools[editor->settings.tool];
}

bool pointer_tool_choose(Editor *editor, Tool tool, Error *error)
{
    ToolState *state = &editor->tool;
    if (pointer_tool_of(editor) && pointer_tool_of(editor)->end)
        pointer_tool_of(editor)->end(editor);
    surroundings_free(&state->surroundings);
    array_free(&state->points);
    scatter_free(&state->scatter);
    *state = (ToolState){0};

    editor->settings.tool = tool;
    const PointerTool *next = pointer_tool_of(editor);
    if (!next || !next->begin || next->begin(editor, error))
        return true;
    scatter_free(&state->scatter);
    editor->settings.tool = TOOL_SELECT;
    return false;
}

/* A length starts with a digit, so other keys keep their meaning until one has been typed. */
static bool is_typing(const Editor *editor, const char *key)
{
    const ToolState *state = &editor->tool;
    return pointer_tool_of(editor)->takes_lengths && state->points.count &&
           (strlen(key) == 1 ? *state->typed || strchr("0123456789.", *key)
                             : *state->typed && strcmp(key, "Space") == 0);
}

bool pointer_tool_takes_key(const Editor *editor, const char *key)
{
    const PointerTool *tool = pointer_tool_of(editor);
    for (Bytes rest = bytes_of(tool && tool->keys ? tool->keys : ""); rest.size;)
        if (bytes_is(bytes_take_until(&rest, ' '), key))
            return true;
    return tool && is_typing(editor, key);
}

bool pointer_tool_key(Editor *editor, const char *key, Error *error)
{
    char *typed = editor->tool.typed;
    size_t length = strlen(typed);
    if (!pointer_tool_takes_key(editor, key))
        return true;
    if (length && strcmp(key, "Backspace") == 0)
        typed[length - 1] = '\0';
    else if (!is_typing(editor, key))
        return pointer_tool_of(editor)->key(editor, key, error);
    else if (length + 1 < sizeof editor->tool.typed)
        memcpy(typed + length, key[1] ? " " : key, 2);
    return true;
}
