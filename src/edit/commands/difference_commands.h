/* difference_commands.h: the prefab commands that list, apply and revert differences. */
#pragma once

#include "edit/command/command.h"

bool run_prefab_differences(Call *call);
bool run_prefab_apply(Call *call);
bool run_prefab_conflicts(Call *call);
bool run_prefab_revert(Call *call);
