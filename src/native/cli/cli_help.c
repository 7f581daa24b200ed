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

int cli_help(const CliCommand *command)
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
    return EXIT_DONE;
}
