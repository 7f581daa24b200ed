/* palette.h: finds the entries of a list that a few typed letters stand for. */
#pragma once

#include "edit/command/command.h"

extern const CommandGroup palette_commands;
