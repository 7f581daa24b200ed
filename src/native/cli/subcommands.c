#include "native/cli/cli.h"

const CliCommand *const cli_commands[] = {
    &command_edit, &command_info, &command_convert, &command_render, &command_merge,
    &command_run,  NULL,
};
