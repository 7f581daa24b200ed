#include "native/cli.h"
#include "native/command_edit.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char usage[] =
    "usage: firefly COMMAND ...\n"
    "  edit [DIR]                      open the editor on a workspace folder\n"
    "  info FILE                       count what a model or scene holds\n"
    "  convert FILE OUT                write it as .glb, .gltf, .obj or .ffscene\n"
    "  render FILE -o OUT.png          make a picture of it\n"
    "  merge PART... -o OUT.png        join the parts of a picture traced on several machines\n"
    "  run SCRIPT --scene S.ffscene    change a scene with a script of commands\n"
    "FILE is .obj, .glb, .gltf or .ffscene. `firefly COMMAND --help` says more.\n";

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} subcommands[] = {
    {"edit", command_edit},     {"info", command_info},   {"convert", command_convert},
    {"render", command_render}, {"merge", command_merge}, {"run", command_run},
};

static int dispatch(int argc, char **argv)
{
    if (argc == 0)
        return cli_wrong_usage(usage, "a command is needed");
    for (size_t i = 0; i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[0], subcommands[i].name) == 0)
            return subcommands[i].run(argc, argv);

    if (strcmp(argv[0], "--version") == 0)
        puts("firefly " FIREFLY_VERSION);
    else if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0 ||
             strcmp(argv[0], "help") == 0)
        fputs(usage, stdout);
    else
        return cli_wrong_usage(usage, "unknown command %s", argv[0]);
    return EXIT_DONE;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 || status != EXIT_DONE)
        return status;
    fprintf(stderr, "firefly: standard output: %s\n", strerror(errno));
    return EXIT_FAILED;
}
