/* status.h: all that the page shows of the App as a whole. web/engine/types.ts explains the keys.
 */
#pragma once

#include "edit/command/command.h"

/* The command `status`, which the page runs after every other. */
bool run_status(Call *call);
