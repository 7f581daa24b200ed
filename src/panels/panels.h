/* panels.h: what the Objects, Inspector and Materials panels show and do, as commands.
 *
 * The page draws what these commands describe, and decides nothing. They have no `help`, which
 * marks them as the panels' own: scripts should not rely on them. */
#pragma once

#include "edit/command/command.h"

typedef struct Panels Panels;

/* Registers the commands, which must not be run after panels_destroy. */
Panels *panels_create(Commands *commands);
void panels_destroy(Panels *panels);
