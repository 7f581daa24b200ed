#include "app/example.h"

#include "app/app.h"
#include "app/notice.h"

static Bytes example_script(void)
{
    static const uint8_t script[] = {
#include <example_script.inc>
    };
    return (Bytes){script, sizeof script};
}

void example_build(App *app)
{
    Buffer result = {0};
    Error error;
    app->journal.is_paused = true;
    for (Bytes rest = example_script(); rest.size;) {
        Bytes line = bytes_trim(bytes_take_until(&rest, '\n'));
        if (line.size && !commands_run_text(&app->commands, line, &result, &error))
            notice_send(app, NOTICE_WARNING, "The example scene: %s", error.message);
    }
    app->journal.is_paused = false;
    buffer_free(&result);
    history_clear(&app->history);
    app->saved_state = history_state(&app->history);
    app_set_title(app, bytes_of("Welcome"));
}
