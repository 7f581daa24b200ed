/* refresh.h: catching up with what other programs have done to the workspace. */
#pragma once

#include "edit/command/command.h"

/* The command `refresh`. Models in use are loaded again, and documents are merged. */
bool run_refresh(Call *call);
