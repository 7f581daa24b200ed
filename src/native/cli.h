/* cli.h: what the subcommands share. Results go to standard output, and messages to standard
 * error. Each subcommand takes its own name as argv[0]. */
#pragma once

#include "base/error.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_USAGE = 2 };

/* One of `flag` and `value` is set. A value may follow as the next word, or after '='. */
typedef struct {
    const char *name; /* with its dashes */
    bool *flag;
    const char **value;
} CliOption;

typedef struct {
    const char *usage;        /* printed for --help, and after a mistake */
    const CliOption *options; /* ends with a zeroed one */
    const char **operands;    /* receives exactly `operand_count` words */
    size_t operand_count;
    size_t *given_count; /* if set, more may follow: `operands` then needs room for argc */
} CliSyntax;

/* Returns false if the subcommand is to end with `*status`, after --help or a mistake. */
bool cli_parse(int argc, char **argv, const CliSyntax *syntax, int *status);

/* Each prints, and returns the exit status. */
int cli_wrong_usage(const char *usage, const char *format, ...) PRINTF_LIKE(2);
int cli_fail(const Error *error);

int command_info(int argc, char **argv);
int command_convert(int argc, char **argv);
int command_render(int argc, char **argv);
int command_merge(int argc, char **argv);
int command_run(int argc, char **argv);
