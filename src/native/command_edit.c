#include "native/command_edit.h"

#include "native/server/http.h"
#include "native/server/server.h"
#include "native/user_config.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { DEFAULT_PORT = 8080, EXIT_USAGE = 2 };

static const char usage[] =
    "usage: firefly edit [DIR] [--port N] [--no-open]\n"
    "  DIR         the workspace, made if need be (default: the last one, else ~/Firefly)\n"
    "  --port N    use port N or the next free one (default: 8080; 0 means any)\n"
    "  --no-open   print the address, but do not open a browser\n";

typedef struct {
    ServerDesc server;
    bool open_browser, help;
} EditOptions;

static bool parse_port(const char *text, uint16_t *port, Error *error)
{
    uint64_t number;
    if (!http_parse_size(text, &number) || number > UINT16_MAX)
        return error_set(error, "--port needs a number from 0 to %d", UINT16_MAX);
    *port = (uint16_t)number;
    return true;
}

static bool parse_options(int argc, char **argv, EditOptions *options, Error *error)
{
    *options = (EditOptions){{.port = DEFAULT_PORT, .token = secret_generate()}, true};
    bool ok = true;
    for (int i = 1; ok && i < argc; i++) {
        const char *word = argv[i];
        if (strcmp(word, "--no-open") == 0)
            options->open_browser = false;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            options->help = true;
        else if (strcmp(word, "--port") == 0)
            ok = parse_port(++i < argc ? argv[i] : NULL, &options->server.port, error);
        else if (bytes_starts_with(bytes_of(word), "--port="))
            ok = parse_port(strchr(word, '=') + 1, &options->server.port, error);
        else if (word[0] == '-')
            ok = error_set(error, "unknown option %s", word);
        else if (options->server.workspace || !*word)
            ok = error_set(error, "expected the name of one folder");
        else
            options->server.workspace = word;
    }

    /* `make dev` restarts the server under an open page. */
    const char *token = getenv("FIREFLY_TOKEN");
    if (ok && token && !secret_parse(token, &options->server.token))
        return error_set(error, "FIREFLY_TOKEN must be 32 lower-case hex digits");
    return ok;
}

static const char *default_workspace(Arena *arena)
{
    const Json *recent = user_recent_workspaces(arena);
    for (size_t i = 0; i < json_length(recent); i++) {
        const char *path = json_string_or(json_at(recent, i), "");
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            return path;
    }
    return user_expand_home("~/Firefly", arena);
}

/* The browser gets its own process group, to outlive Ctrl-C, and none of our signals or streams. */
static bool open_browser(const char *url)
{
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);

    pid_t child;
    char *arguments[] = {"xdg-open", (char *)url, NULL};
    bool ok = posix_spawnp(&child, arguments[0], &streams, &attributes, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&streams);
    posix_spawnattr_destroy(&attributes);
    return ok;
}

/* Blocked before the server's thread starts, these reach only wait_for_interrupt. That also turns
 * SIGPIPE and SIGXFSZ from the end of the program into a write that fails. */
static sigset_t block_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGPIPE, SIGXFSZ};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&signals, numbers[i]);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static void report_no_browser(void)
{
    fputs("No browser could be started. Open the address above yourself.\n", stderr);
}

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void wait_for_interrupt(const sigset_t *signals)
{
    for (int number, status; sigwait(signals, &number) == 0;) {
        /* `nohup` asks a program to outlive its terminal by ignoring SIGHUP. */
        if (number == SIGINT || number == SIGTERM || (number == SIGHUP && !is_ignored(SIGHUP)))
            return;
        if (number == SIGCHLD && waitpid(-1, &status, WNOHANG) > 0 && status != 0)
            report_no_browser();
    }
}

int command_edit(int argc, char **argv)
{
    EditOptions options;
    Error error;
    if (!parse_options(argc, argv, &options, &error)) {
        fprintf(stderr, "firefly edit: %s\n%s", error.message, usage);
        return EXIT_USAGE;
    }
    if (options.help) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }

    Arena arena = {0};
    if (!options.server.workspace)
        options.server.workspace = default_workspace(&arena);
    sigset_t signals = block_signals();
    Server *server = server_start(&options.server, &error);
    arena_free(&arena);
    if (!server) {
        fprintf(stderr, "firefly edit: %s\n", error.message);
        return EXIT_FAILURE;
    }

    fprintf(stderr, "Editing %s. Press Ctrl-C to stop.\n", server_workspace_path(server));
    puts(server_url(server));
    fflush(stdout);
    if (options.open_browser && !open_browser(server_url(server)))
        report_no_browser();
    wait_for_interrupt(&signals);
    server_stop(server);
    return EXIT_SUCCESS;
}
