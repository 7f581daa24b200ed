#include "document/example.h"

#include "document/open_scene.h"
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
static IdGenerator repeatable_ids(const OpenScene *open)
{
    Id seed = bytes_hash(bytes_of(open->journal.name));
    for (size_t i = 0; i < open->workspace->catalog.assets.count; i++)
        if (asset_is_document(open->workspace->catalog.assets.items[i]))
            seed += open->workspace->catalog.assets.items[i]->id;
    return (IdGenerator){seed};
}

void example_build(OpenScene *open)
{
    Buffer result = {0};
    Error error;
    IdGenerator random_ids = open->scene->ids;
    open->scene->ids = repeatable_ids(open);
    open->journal.is_paused = true;
    for (Bytes rest = example_script(); rest.size;) {
        Bytes line = bytes_trim(bytes_take_until(&rest, '\n'));
        if (line.size && !commands_run_text(open->commands, line, &result, &error))
            notice_send(open->tasks, NOTICE_WARNING, "The example scene: %s", error.message);
    }
    open->journal.is_paused = false;
    open->scene->ids = random_ids;
    buffer_free(&result);
    history_clear(open->history);
    open->saved_state = history_state(open->history);
    open_scene_set_title(open, bytes_of("Welcome"));
}
