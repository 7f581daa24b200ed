/* asset_list.h: what the Workspace panel lists. */
#pragma once

#include "edit/command/command.h"

/* The command `assets`: gives {"kind", "name", "id", "file", "folder", "loaded"} for each asset,
 * sorted by kind and name. The kinds are folder, if "folders" asks for them, then draft, scene,
 * prefab, model, material, image and trash; those that are only files have no id. "search" keeps
 * those whose name or file contains it. */
bool run_assets(Call *call);
