/* What --help prints, laid out from the subcommands' tables. */
#include "base/bytes.h"
#include "native/cli/cli.h"

#include <stdio.h>

enum { LINE_WIDTH = 80, OPTION_HELP_COLUMN = 27 };

/* Prints from `column`, where the cursor stands, and goes on there in each further line. */
static void print_wrapped(const char *text, int column)
{
    int used = column;
    for (Bytes rest = bytes_of(text); rest.size;) {
        Bytes word = bytes_take_until(&rest, ' ');
        if (used > column && used + 1 + (int)word.size > LINE_WIDTH) {
            printf("\n%*s", column, "");
            used = column;
        }
        used += printf("%s%.*s", used > column ? " " : "", BYTES_ARGUMENTS(word));
    }
    putchar('\n');
}

static void print_option(const CliOption *option)
{
    if (option->heading) {
        putchar('\n');
        print_wrapped(option->heading, 0);
    }
    int used = option->short_name ? printf("  %s, %s", option->short_name, option->name)
                                  : printf("  %s", option->name);
    if (option->value)
        used += printf(" %s", option->value);
    if (used + 2 > OPTION_HELP_COLUMN) {
        putchar('\n');
        used = 0;
    }
    printf("%*s", OPTION_HELP_COLUMN - used, "");
    print_wrapped(option->help, OPTION_HELP_COLUMN);
}

static void print_command(const CliCommand *command)
{
    printf("usage: firefly %s %s\n\n", command->name, command->usage);
    print_wrapped(command->description, 0);
    if (command->options->name)
        puts("\nOptions:");
    for (const CliOption *option = command->options; option->name; option++)
        print_option(option);
    puts("\nExamples:");
    for (const CliExample *example = command->examples; example->purpose; example++)
        printf("  # %s\n  %s\n", example->purpose, example->shell_line);
}

static void print_overview(void)
{
    puts("usage: firefly COMMAND ...\n\nFirefly is a 3D scene editor and renderer.\n\nCommands:");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    puts("\nExamples:");
    for (const CliCommand *const *command = cli_commands; *command; command++)
        printf("  %s\n", (*command)->examples[0].shell_line);
    puts("\n`firefly help COMMAND` says more, and `firefly --version` gives the version.");
}

int cli_help(const CliCommand *command)
{
    if (command)
        print_command(command);
    else
        print_overview();
    return EXIT_DONE;
}
