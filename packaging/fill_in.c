/* Writes the man page or a shell's completions: fill_in man|bash|zsh|fish TEMPLATE OUT
 * The template's line @COMMANDS@ is replaced by what the program's own tables say. */
#include "native/cli/cli.h"
#include "native/fs/files.h"

#include <stdio.h>

/* Appends `text` with a backslash before each `special` character. */
static void append_escaped(Buffer *out, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            buffer_append_byte(out, '\\');
        buffer_append_byte(out, (uint8_t)*text);
    }
}

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

/* The man page */

static void man_text(Buffer *out, const char *before, const char *text, const char *after)
{
    buffer_append_string(out, before);
    for (bool is_code = false; *text; text++) {
        if (*text == '`')
            buffer_append_string(out, (is_code = !is_code) ? "\\fB" : "\\fR");
        else if (*text == '\'' || *text == '~')
            buffer_append_string(out, *text == '~' ? "\\(ti" : "\\(aq");
        else
            append_escaped(out, (char[]){*text, '\0'}, "\\-");
    }
    buffer_append_string(out, after);
}

static void write_man(Buffer *out, const CliCommand *command)
{
    buffer_format(out, ".SS firefly %s ", command->name);
    man_text(out, "", command->usage, "\n");
    man_text(out, "", command->description, "\n");
    for (const CliOption *option = command->options; option->name; option++) {
        if (option->heading)
            man_text(out, ".PP\n", option->heading, "\n");
        buffer_append_string(out, ".TP\n");
        if (option->short_name)
            man_text(out, "\\fB", option->short_name, "\\fR, ");
        man_text(out, "\\fB", option->name, "\\fR");
        if (option->value)
            man_text(out, " \\fI", option->value, "\\fR");
        man_text(out, "\n", option->help, "\n");
    }
    for (const CliExample *example = command->examples; example->purpose; example++) {
        man_text(out, ".PP\n", example->purpose, ":\n");
        man_text(out, ".RS 2\n.EX\n", example->shell_line, "\n.EE\n.RE\n");
    }
}

/* Bash: rows of an associative array. */

static void write_bash(Buffer *out, const CliCommand *command)
{
    const char *name = command->name;
    buffer_format(out, "  commands+=' %s'\n  offers[%s]='%s'\n", name, name, command->offers);
    buffer_format(out, "  options[%s]='--help", name);
    for (const CliOption *option = command->options; option->name; option++)
        buffer_format(out, " %s", option->name);
    buffer_append_string(out, "'\n");
    for (const CliOption *option = command->options; option->name; option++) {
        const char *offers = or_nothing(option->offers);
        if (option->value)
            buffer_format(out, "  offers[%s:%s]='%s'\n", name, option->name, offers);
        if (option->value && option->short_name)
            buffer_format(out, "  offers[%s:%s]='%s'\n", name, option->short_name, offers);
    }
}

/* Zsh: specifications for _arguments. */

static void zsh_option(Buffer *out, const CliOption *option, const char *name, const char *suffix)
{
    buffer_format(out, "\n  \"%s%s[", name, option->value ? suffix : "");
    append_escaped(out, option->help, "\"`$[]");
    buffer_append_byte(out, ']');
    if (option->value)
        buffer_format(out, ":%s:{_firefly_offer '%s'}", option->value, or_nothing(option->offers));
    buffer_append_byte(out, '"');
}

static void write_zsh(Buffer *out, const CliCommand *command)
{
    buffer_format(out, "commands+=(\"%s:", command->name);
    append_escaped(out, command->summary, "\"`$");
    buffer_format(out, "\")\n[[ $words[2] == %s ]] && arguments=(", command->name);
    for (const CliOption *option = command->options; option->name; option++) {
        zsh_option(out, option, option->name, "=");
        if (option->short_name)
            zsh_option(out, option, option->short_name, "");
    }
    buffer_format(out, "\n  \"*:file:{_firefly_offer '%s'}\"\n)\n", command->offers);
}

/* Fish: calls of `complete`. */

static void fish_end(Buffer *out, const char *description)
{
    buffer_append_string(out, " -d '");
    append_escaped(out, description, "'\\");
    buffer_append_string(out, "'\n");
}

static void write_fish(Buffer *out, const CliCommand *command)
{
    const char *name = command->name;
    buffer_format(out, "complete firefly -n '__firefly_wants_command' -a %s", name);
    fish_end(out, command->summary);
    buffer_format(out, "complete firefly -n '__firefly_is %s' -a '(__firefly_offer \"%s\")'\n",
                  name, command->offers);
    for (const CliOption *option = command->options; option->name; option++) {
        buffer_format(out, "complete firefly -n '__firefly_is %s' -l %s", name, option->name + 2);
        if (option->short_name)
            buffer_format(out, " -s %s", option->short_name + 1);
        if (option->value)
            buffer_format(out, " -x -a '(__firefly_offer \"%s\")'", or_nothing(option->offers));
        fish_end(out, option->help);
    }
}

typedef void CommandWriter(Buffer *out, const CliCommand *command);

static CommandWriter *find_writer(const char *kind)
{
    static const struct {
        const char *kind;
        CommandWriter *write;
    } writers[] = {
        {"man", write_man}, {"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (strcmp(writers[i].kind, kind) == 0)
            return writers[i].write;
    return NULL;
}

static void fill_in(Bytes template, CommandWriter *write, Buffer *out)
{
    while (template.size) {
        Bytes line = bytes_take_until(&template, '\n');
        if (!bytes_is(bytes_trim(line), "@COMMANDS@")) {
            buffer_format(out, "%.*s\n", BYTES_ARGUMENTS(line));
            continue;
        }
        for (const CliCommand *const *command = cli_commands; *command; command++)
            write(out, *command);
    }
}

int main(int argc, char **argv)
{
    CommandWriter *write = argc == 4 ? find_writer(argv[1]) : NULL;
    if (!write) {
        fputs("usage: fill_in man|bash|zsh|fish TEMPLATE OUT\n", stderr);
        return EXIT_WRONG_USAGE;
    }
    Error error;
    Buffer template = {0};
    Buffer out = {0};
    bool ok = file_read(argv[2], PTRDIFF_MAX, &template, &error);
    fill_in(buffer_bytes(&template), write, &out);
    ok = ok && file_write(argv[3], buffer_bytes(&out), &error);
    buffer_free(&template);
    buffer_free(&out);
    return ok ? EXIT_DONE : cli_fail(&error);
}
