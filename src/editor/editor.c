#include "editor/editor_state.h"
#include "scene/measure.h"

Editor *editor_create(Commands *commands)
{
    Editor *editor = NEW(Editor, 1);
    editor->commands = commands;
    editor->history = commands->history;
    editor->scene = commands->history->scene;
    view_init(&editor->view);
    commands_register(commands, &view_commands, editor);
    commands_register(commands, &selection_commands, editor);
    commands_register(commands, &action_commands, editor);
    return editor;
}

void editor_destroy(Editor *editor)
{
    array_free(&editor->isolated_away);
    memory_free(editor);
}

void editor_set_picker(Editor *editor, Picker picker)
{
    editor->picker = picker;
}

void editor_update(Editor *editor, double seconds)
{
    (void)seconds;
    scene_update(editor->scene);
    view_update(&editor->view, editor->scene);
    editor->scene->frame.camera = editor->view.shown;
    editor->scene->frame.shows_grid = editor->view.shows_grid;
}

void editor_reset(Editor *editor)
{
    scene_update(editor->scene);
    view_frame(&editor->view, editor->scene, measure_rough_bounds(editor->scene, NO_ENTITY));
}

void editor_write_status(const Editor *editor, JsonWriter *writer)
{
    json_begin_object(writer);
    json_write_bool(json_key(writer, "grid"), editor->view.shows_grid);
    json_end_object(writer);
}
