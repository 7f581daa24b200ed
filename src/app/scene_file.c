#include "app/scene_file.h"

#include "app/app.h"
#include "base/path.h"

void scene_file_note_move(Task *task, const char *from, const char *to)
{
    App *app = task->app;
    if (!app->file.name || strcmp(app->file.name, from) != 0)
        return;
    if (to) {
        known_file_set(&app->file, to, app->file.stamp, buffer_bytes(&app->file.text));
        app_set_title(app, path_stem(to));
        journal_note_save(app);
    } else {
        known_file_set(&app->file, NULL, NULL, (Bytes){0});
        app->saved_state = UINT64_MAX;
        history_settle(&app->history);
        journal_snapshot(app);
    }
}
