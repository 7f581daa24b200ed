#include "native/cli.h"

#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>

int cli_wrong_usage(const char *usage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("firefly: ", stderr);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\n%s", usage);
    va_end(arguments);
    return EXIT_WRONG_USAGE;
}

int cli_fail(const Error *error)
{
    fprintf(stderr, "firefly: %s\n", error->message);
    return EXIT_FAILED;
}

/* Takes the option at argv[*at], and its value. */
static bool take_option(int argc, char **argv, int *at, const CliOption *options, Error *error)
{
    const char *word = argv[*at];
    const char *equals = strchr(word, '=');
    Bytes name = {(const uint8_t *)word, equals ? (size_t)(equals - word) : strlen(word)};
    for (const CliOption *option = options; option && option->name; option++) {
        if (!bytes_is(name, option->name))
            continue;
        if (option->flag) {
            *option->flag = true;
            return !equals || error_set(error, "%s takes no value", option->name);
        }
        if (!equals && ++*at == argc)
            return error_set(error, "%s needs a value", option->name);
        *option->value = equals ? equals + 1 : argv[*at];
        return true;
    }
    return error_set(error, "unknown option %s", word);
}

bool cli_parse(int argc, char **argv, const CliSyntax *syntax, int *status)
{
    Error error;
    size_t operand_count = 0;
    bool takes_options = true;
    bool ok = true;
    for (int at = 1; ok && at < argc; at++) {
        const char *word = argv[at];
        if (takes_options && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)) {
            fputs(syntax->usage, stdout);
            *status = EXIT_DONE;
            return false;
        }
        if (takes_options && strcmp(word, "--") == 0)
            takes_options = false;
        else if (takes_options && word[0] == '-' && word[1])
            ok = take_option(argc, argv, &at, syntax->options, &error);
        else if (operand_count < syntax->operand_count || syntax->given_count)
            syntax->operands[operand_count++] = word;
        else
            ok = error_set(&error, "unexpected argument %s", word);
    }
    if (ok && operand_count < syntax->operand_count)
        ok = error_set(&error, "%s needs %zu file name%s", argv[0], syntax->operand_count,
                       syntax->operand_count == 1 ? "" : "s");
    if (syntax->given_count)
        *syntax->given_count = operand_count;
    *status = ok ? EXIT_DONE : cli_wrong_usage(syntax->usage, "%s", error.message);
    return ok;
}
