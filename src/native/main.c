#include "native/command_edit.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "edit") == 0)
        return command_edit(argc - 1, argv + 1);
    fputs("usage: firefly edit [DIR] [--port N] [--no-open]\n", stderr);
    return 2;
}
