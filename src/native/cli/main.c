#include "native/cli/cli.h"
#include "native/heap.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static int print_overview(void)
{
    puts("usage: firefly COMMAND ...\n\nFirefly is a 3D scene editor and renderer.\n\nCommands:");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    puts("\nExamples:");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        printf("  %s\n", (*command)->examples[0].shell_line);
    puts("\n`firefly help COMMAND` says more, and `firefly --version` gives the version.");
    return EXIT_DONE;
}

static const CliCommand *find_command(const char *name)
{
    const CliCommand *const *command = cli_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static int dispatch(int argc, char **argv)
{
    if (argc < 1)
        return cli_wrong_usage(NULL, "a command is needed");
    if (strcmp(argv[0], "--version") == 0) {
        puts("firefly " FIREFLY_VERSION);
        return EXIT_DONE;
    }
    bool is_help = asks_for_help(argv[0]);
    if (is_help && (argc == 1 || asks_for_help(argv[1])))
        return print_overview();

    const char *name = argv[is_help ? 1 : 0];
    const CliCommand *command = find_command(name);
    if (!command)
        return cli_wrong_usage(NULL, "unknown command %s", name);
    return is_help ? cli_help(command) : command->run(argc, argv);
}

int main(int argc, char **argv)
{
    heap_prefer_huge_pages();
    int status = dispatch(argc - 1, argv + 1);
    if ((fflush(stdout) == 0 && !ferror(stdout)) || status != EXIT_DONE)
        return status;
    fprintf(stderr, "firefly: standard output: %s\n", strerror(errno));
    return EXIT_FAILED;
}
