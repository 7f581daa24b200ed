/* asset_users.h: which scenes, prefabs and materials refer to an asset. */
#pragma once

#include "edit/command.h"

/* The command `asset.users`: gives a list of {"kind", "name"}. */
bool run_asset_users(Call *call);
