#include "base/text/path.h"
#include "base/text/utf8.h"
#include "native/cli/cli.h"
#include "native/session.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Session session;
    const char *name;
    size_t line_number;
} Script;

static bool run_line(Script *script, Bytes line, Error *error)
{
    script->line_number++;
    line = bytes_trim(line);
    if (line.size == 0)
        return true;

    Buffer value = {0};
    Buffer reply = {0};
    bool ok = session_run(&script->session, line, &value, error);
    if (!ok && bytes_starts_with(bytes_of(error->message), "line 1, "))
        error_write(error, "%s; a script has one whole command a line",
                    error->message + strlen("line 1, "));
    reply_write(&reply, ok ? NULL : error, buffer_bytes(&value));
    puts(buffer_string(&reply));
    buffer_free(&value);
    buffer_free(&reply);
    return ok || error_prefix(error, "%s: line %zu", script->name, script->line_number);
}

static bool run_text(Script *script, Bytes file, Error *error)
{
    Buffer converted = {0};
    Bytes rest = utf8_from_file(file, &converted);
    char line_end = rest.size && memchr(rest.data, '\n', rest.size) ? '\n' : '\r';
    bool ok = true;
    while (ok && rest.size)
        ok = run_line(script, bytes_take_until(&rest, line_end), error);
    buffer_free(&converted);
    return ok;
}

/* Line by line, so that another program can read each reply before it sends the next command.
 * UTF-16 has no lines until it is converted, so that is read whole. */
static bool run_stream(Script *script, FILE *stream, Error *error)
{
    int first = getc(stream);
    ungetc(first, stream);
    bool is_utf16 = first == 0xFE || first == 0xFF;

    Buffer text = {0};
    bool ok = true;
    for (int c; ok && (c = getc_unlocked(stream)) != EOF;) {
        buffer_append_byte(&text, (uint8_t)c);
        if (text.size > JSON_MAX_SIZE)
            ok = error_set(error, "%s: a line is longer than the limit of 512 MB", script->name);
        if (c == '\n' && !is_utf16) {
            ok = run_text(script, buffer_bytes(&text), error);
            text.size = 0;
            if (stream == stdin)
                fflush(stdout);
        }
    }
    if (ok && ferror(stream))
        ok = error_set(error, "%s: %s", script->name, strerror(errno));
    ok = ok && run_text(script, buffer_bytes(&text), error);
    buffer_free(&text);
    return ok;
}

static int run(int argc, char **argv)
{
    const char *scene = NULL;
    int status;
    if (!cli_parse(&command_run, argc, argv, (void *)&scene, &status))
        return status;
    const char *path = argv[1];
    if (!scene || !path_has_extension(scene, "ffscene"))
        return cli_wrong_usage(&command_run, "run needs --scene and a name that ends in .ffscene");

    Error error;
    bool is_stdin = strcmp(path, "-") == 0;
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    if (!stream) {
        error_write(&error, "%s: %s", path, strerror(errno));
        return cli_fail(&error);
    }
    Script script = {.name = is_stdin ? "standard input" : path};
    bool ok =
        session_open(&script.session, scene,
                     &(SessionDesc){.may_create = true, .script = is_stdin ? NULL : path}, &error);
    if (ok) {
        ok = run_stream(&script, stream, &error) &&
             session_run(&script.session, bytes_of("{\"op\":\"save\"}"), NULL, &error) &&
             session_commit(&script.session, &error);
        session_close(&script.session);
    }
    if (!is_stdin)
        fclose(stream);
    return ok ? EXIT_DONE : cli_fail(&error);
}

static const CliOption known_options[] = {
    {"--scene", "S.ffscene", .help = "the scene to change; it need not exist",
     .offers = "*.ffscene"},
    {0},
};

static const CliExample examples[] = {
    {"Run a script", "firefly run furnish.jsonl --scene room.ffscene"},
    {"Add a cube",
     "echo '{\"op\":\"add\",\"shape\":\"cube\"}' | firefly run - --scene room.ffscene"},
    {"List every command", "echo '{\"op\":\"help\"}' | firefly run - --scene room.ffscene"},
    {0},
};

const CliCommand command_run = {
    .name = "run",
    .usage = "SCRIPT|- --scene S.ffscene",
    .summary = "change a scene with a script of commands",
    .description =
        "Opens or creates the scene, runs one JSON command a line, and prints a line for each. "
        "It saves if all succeed, and otherwise changes nothing. A SCRIPT of - is standard input.",
    .least_operands = 1,
    .most_operands = 1,
    .offers = "*.jsonl",
    .options = known_options,
    .examples = examples,
    .run = run,
};
