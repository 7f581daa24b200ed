/* cli.h: a subcommand as data. One table drives its parsing, its help, the man page and the shells'
 * completions. Results go to standard output, and messages to standard error. */
#pragma once

#include "base/error.h"
#include "formats/format_rows.h"

#include <stdio.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_USAGE = 2 };

/* An `offers` is what a shell may complete: words, patterns like "*.png", and "/" for folders. */
#define CLI_SCENES_AND_MODELS "*.ffscene" MODEL_PATTERNS

/* A value follows as the next word, or after '='. */
typedef struct {
    const char *name;  /* with its dashes */
    const char *value; /* as the help spells it; NULL for a flag */
    size_t offset;     /* in the subcommand's own struct: of a `const char *`, or a flag's `bool` */
    const char *help;
    const char *offers;
    const char *short_name;
    const char *heading; /* introduces this option and those after it */
} CliOption;

/* A test runs each one. */
typedef struct {
    const char *purpose, *shell_line;
} CliExample;

typedef struct {
    const char *name;
    const char *usage;       /* what follows the name */
    const char *summary;     /* a few words, to follow "firefly NAME: " */
    const char *description; /* whole sentences */
    int least_operands, most_operands;
    const char *offers;
    const CliOption *options; /* both lists end with a zeroed row */
    const CliExample *examples;
    int (*run)(int argc, char **argv); /* argv[0] is the name; returns the exit status */
} CliCommand;

extern const CliCommand command_edit, command_info, command_convert, command_render, command_merge,
    command_run;

/* All of those, then NULL. */
extern const CliCommand *const cli_commands[];

/* Stores the options that are given in `values`, and moves the operands to argv[1] and on, with a
 * NULL after them. Returns false if the subcommand is to end with `*status`, after --help or a
 * mistake. */
bool cli_parse(const CliCommand *command, int argc, char **argv, void *values, int *status);

/* Each prints, and returns the exit status. Wrong usage with a NULL `command` is of the program as
 * a whole. */
int cli_help(const CliCommand *command);
int cli_wrong_usage(const CliCommand *command, const char *format, ...) PRINTF_LIKE(2);
int cli_fail(const Error *error);

/* For a line that quotes a name or a path, whose control characters must not reach a terminal. */
void cli_print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
