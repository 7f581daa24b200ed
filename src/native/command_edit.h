/* command_edit.h: `firefly edit [DIR] [--port N] [--no-open]`. */
#pragma once

/* Serves the editor until it is interrupted, and returns the exit status. argv[0] is "edit". */
int command_edit(int argc, char **argv);
