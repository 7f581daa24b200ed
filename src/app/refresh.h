/* refresh.h: catching up with what other programs have done to the workspace. */
#pragma once

#include "edit/command.h"

/* The command `refresh`. Assets in use are reloaded. The open scene never is: that is offered. */
bool run_refresh(Call *call);
