#include "document/example.h"

#include "app/app.h"
#include "io/notice.h"

static Bytes example_script(void)
{
    static const uint8_t script[] = {
#include <example_script.inc>
    };
    return (Bytes){script, sizeof script};
}

/* A reload builds the example again, and what was hidden or locked must keep its id. A saved
 * example leaves assets behind, which give the next one other ids. */
static IdGenerator repeatable_ids(const App *app)
{
    Id seed = bytes_hash(bytes_of(app->journal.name));
    for (size_t i = 0; i < app->catalog.assets.count; i++)
        if (asset_is_document(app->catalog.assets.items[i]))
            seed += app->catalog.assets.items[i]->id;
    return (IdGenerator){seed};
}

void example_build(App *app)
{
    Buffer result = {0};
    Error error;
    IdGenerator random_ids = app->scene.ids;
    app->scene.ids = repeatable_ids(app);
    app->journal.is_paused = true;
    for (Bytes rest = example_script(); rest.size;) {
        Bytes line = bytes_trim(bytes_take_until(&rest, '\n'));
        if (line.size && !commands_run_text(&app->commands, line, &result, &error))
            notice_send(app, NOTICE_WARNING, "The example scene: %s", error.message);
    }
    app->journal.is_paused = false;
    app->scene.ids = random_ids;
    buffer_free(&result);
    history_clear(&app->history);
    app->saved_state = history_state(&app->history);
    app_set_title(app, bytes_of("Welcome"));
}
