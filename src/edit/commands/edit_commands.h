/* edit_commands.h: the commands that need only a scene and its history. */
#pragma once

#include "edit/command/command.h"

void edit_commands_register(Commands *commands);
