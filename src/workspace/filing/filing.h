/* filing.h: making folders, and renaming and moving what is in the workspace. Each is one
 * commit. None replaces a file: one whose name is taken gets a number. */
#pragma once

#include "edit/command/command.h"

/* `asset.rename`, for what is not a prefab or material. */
bool run_file_rename(Call *call);
