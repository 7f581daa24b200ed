/* inspector.h: what the Inspector shows for the selection, and the edits that its number fields
 * make. Its other controls use the public commands. */
#pragma once

#include "edit/command/command.h"

extern const CommandGroup inspector_commands;
