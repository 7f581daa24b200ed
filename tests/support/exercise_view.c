#include "support/exercise.h"

#include "edit/commands/edit_commands.h"
#include "editor/camera/view_file.h"

/* Whichever of the two files it is, the editor must draw with it and write one that it can read. */
bool exercise_view(Bytes bytes)
{
    Scene scene;
    History history;
    Commands commands;
    scene_init(&scene, 1);
    history_init(&history, &scene);
    commands_init(&commands, &history);
    edit_commands_register(&commands);
    Editor *editor = editor_create(&commands);

    Error error;
    bool ok = view_file_read(editor, bytes, &error) || tags_file_read(&scene, bytes, &error);
    editor_update(editor, 0);
    Viewpoint viewpoint = viewpoint_of(editor);
    Buffer view = {0};
    Buffer tags = {0};
    view_file_write(editor, &view);
    tags_file_write(&scene, &tags);
    bool is_read_again = view_file_read(editor, buffer_bytes(&view), &error) &&
                         tags_file_read(&scene, buffer_bytes(&tags), &error);
    Viewpoint again = viewpoint_of(editor);
    ASSERT(is_read_again && viewpoint_equal(&viewpoint, &again));

    buffer_free(&view);
    buffer_free(&tags);
    editor_destroy(editor);
    commands_free(&commands);
    history_free(&history);
    scene_free(&scene);
    return ok;
}
