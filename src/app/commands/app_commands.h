/* app_commands.h: the commands that work on the workspace and the open scene. */
#pragma once

#include "document/open_scene.h"

void app_commands_register(Commands *commands, OpenScene *open);
