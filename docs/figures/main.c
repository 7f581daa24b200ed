/* figures SCRIPT...: draws the pictures of docs/ with the engine. `make figures` runs it.
 *
 * A script is one for `firefly run`, with the commands of shots.c besides. A line that starts with
 * # is a comment, and one that starts with @ names another script to run there. */
#include "figures.h"

#include "native/fs/files.h"
#include "native/gl_context.h"

#include <stdio.h>

static bool run_script(Session *session, const char *path, Error *error);

static bool run_line(Session *session, Bytes line, Error *error)
{
    if (line.size == 0 || line.data[0] == '#')
        return true;
    if (line.data[0] != '@')
        return session_run(session, line, NULL, error);
    Arena arena = {0};
    bool ok = run_script(session, arena_string(&arena, bytes_skip(line, 1)), error);
    arena_free(&arena);
    return ok;
}

static bool run_script(Session *session, const char *path, Error *error)
{
    Buffer text = {0};
    bool ok = file_read(path, JSON_MAX_SIZE, &text, error);
    Bytes rest = buffer_bytes(&text);
    for (int number = 1; ok && rest.size; number++)
        ok = run_line(session, bytes_take_until(&rest, '\n'), error) ||
             error_prefix(error, "%s: line %d", path, number);
    buffer_free(&text);
    return ok;
}

/* Each script gets an empty scene, which is never saved. */
static bool draw_figures(const char *path, Error *error)
{
    Studio studio = {.renderer = renderer_create(error)};
    bool ok = studio.renderer && session_open_workspace(&studio.session, "build/figure-workspace",
                                                        &(SessionDesc){true}, error);
    if (ok) {
        commands_register(&studio.session.app->commands, &shot_commands, &studio);
        ok = run_script(&studio.session, "docs/figures/common/start.jsonl", error) &&
             run_script(&studio.session, path, error);
        session_close(&studio.session);
    }
    renderer_destroy(studio.renderer);
    return ok;
}

int main(int argc, char **argv)
{
    Error error;
    GlContext *context = gl_context_create(MAX_FIGURE_SIDE, MAX_FIGURE_SIDE, &error);
    bool ok = context != NULL;
    for (int i = 1; ok && i < argc; i++)
        ok = draw_figures(argv[i], &error);
    gl_context_destroy(context);
    if (!ok)
        fprintf(stderr, "figures: %s\n", error.message);
    return ok ? 0 : 1;
}
