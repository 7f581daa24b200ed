#include "native/cli/cli.h"
#include "native/server/http.h"
#include "native/server/server.h"
#include "native/server/user_config.h"
#include "native/system.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { DEFAULT_PORT = 8080 };

typedef struct {
    const char *port;
    bool skips_browser;
} EditOptions;

static bool describe_server(const EditOptions *options, ServerDesc *desc, Error *error)
{
    uint64_t port = DEFAULT_PORT;
    if (options->port && (!http_parse_size(options->port, &port) || port > UINT16_MAX))
        return error_set(error, "--port needs a number from 0 to %d", UINT16_MAX);
    *desc = (ServerDesc){.port = (uint16_t)port, .token = secret_generate()};

    /* `make dev` restarts the server under an open page. */
    const char *token = getenv("FIREFLY_TOKEN");
    return !token || secret_parse(token, &desc->token) ||
           error_set(error, "FIREFLY_TOKEN must be 32 lower-case hex digits");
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
    char *arguments[] = {(char *)system_opener(), (char *)url, NULL};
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

static int run(int argc, char **argv)
{
    EditOptions options = {0};
    int status;
    if (!cli_parse(&command_edit, argc, argv, &options, &status))
        return status;
    ServerDesc desc;
    Error error;
    if (!describe_server(&options, &desc, &error))
        return cli_wrong_usage(&command_edit, "%s", error.message);

    Arena arena = {0};
    desc.workspace = argv[1] ? argv[1] : default_workspace(&arena);
    sigset_t signals = block_signals();
    Server *server = server_start(&desc, &error);
    arena_free(&arena);
    if (!server)
        return cli_fail(&error);

    fprintf(stderr, "Editing %s. Press Ctrl-C to stop.\n", server_workspace_path(server));
    puts(server_url(server));
    fflush(stdout);
    if (!options.skips_browser && !open_browser(server_url(server)))
        report_no_browser();
    wait_for_interrupt(&signals);
    server_stop(server);
    return EXIT_DONE;
}

static const CliOption known_options[] = {
    {"--port", "N", offsetof(EditOptions, port),
     "use port N or the next free one; else 8080, and 0 means any"},
    {"--no-open", NULL, offsetof(EditOptions, skips_browser),
     "print the address, but do not open a browser"},
    {0},
};

static const CliExample examples[] = {
    {"Start where you left off", "firefly edit"},
    {"Work in a folder, and open the browser yourself",
     "firefly edit ~/kitchen --port 0 --no-open"},
    {0},
};

const CliCommand command_edit = {
    .name = "edit",
    .usage = "[DIR] [--port N] [--no-open]",
    .summary = "open the editor on a workspace folder",
    .description = "Serves the editor to this machine alone, prints its address and opens it in a "
                   "browser, until Ctrl-C. "
                   "DIR is the workspace, and is made if need be. Without it, that is the last "
                   "one, or else ~/Firefly.",
    .most_operands = 1,
    .offers = "/",
    .options = known_options,
    .examples = examples,
    .run = run,
};
