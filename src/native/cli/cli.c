#include "native/cli/cli.h"

#include "base/text/utf8.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

int cli_wrong_usage(const CliCommand *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Error mistake;
    error_write_list(&mistake, format, arguments);
    va_end(arguments);
    cli_fail(&mistake);
    if (command)
        fprintf(stderr, "usage: firefly %s %s\n`firefly help %s` says more.\n", command->name,
                command->usage, command->name);
    else
        fputs("usage: firefly COMMAND ...\n`firefly help` lists the commands.\n", stderr);
    return EXIT_WRONG_USAGE;
}

int cli_fail(const Error *error)
{
    fprintf(stderr, "firefly: %s\n", error->message);
    return EXIT_FAILED;
}

void cli_print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char line[2 * PATH_MAX];
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    utf8_make_printable(line);
    fprintf(stream, "%s\n", line);
}

static const CliOption *find_option(const CliCommand *command, Bytes name)
{
    for (const CliOption *option = command->options; option->name; option++)
        if (bytes_is(name, option->name) ||
            (option->short_name && bytes_is(name, option->short_name)))
            return option;
    return NULL;
}

/* Takes the option at argv[*at], and its value. */
static bool take_option(const CliCommand *command, char **argv, int *at, void *values, Error *error)
{
    const char *word = argv[*at];
    const char *equals = strchr(word, '=');
    Bytes name = {(const uint8_t *)word, strcspn(word, "=")};
    const CliOption *option = find_option(command, name);
    if (!option)
        return error_set(error, "unknown option %s", word);

    void *member = (char *)values + option->offset;
    if (!option->value) {
        *(bool *)member = true;
        return !equals || error_set(error, "%s takes no value", option->name);
    }
    const char *value = equals ? equals + 1 : argv[++*at];
    *(const char **)member = value;
    return value || error_set(error, "%s needs a value", word);
}

bool cli_parse(const CliCommand *command, int argc, char **argv, void *values, int *status)
{
    Error error;
    int operand_count = 0;
    bool takes_options = true;
    bool ok = true;
    for (int at = 1; ok && at < argc; at++) {
        char *word = argv[at];
        if (takes_options && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)) {
            *status = cli_help(command);
            return false;
        }
        if (takes_options && strcmp(word, "--") == 0)
            takes_options = false;
        else if (takes_options && word[0] == '-' && word[1])
            ok = take_option(command, argv, &at, values, &error);
        else if (!word[0])
            ok = error_set(&error, "a name is empty");
        else if (operand_count < command->most_operands)
            argv[++operand_count] = word;
        else
            ok = error_set(&error, "unexpected argument %s", word);
    }
    argv[operand_count + 1] = NULL;
    if (ok && operand_count < command->least_operands)
        ok = error_set(&error, "%s needs %d file name%s", command->name, command->least_operands,
                       command->least_operands == 1 ? "" : "s");
    *status = ok ? EXIT_DONE : cli_wrong_usage(command, "%s", error.message);
    return ok;
}
