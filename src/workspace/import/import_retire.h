/* import_retire.h: the files of an asset's old version make way for the new one. */
#pragma once

#include "workspace/workspace.h"

/* Notes their moves to the trash, for commit_apply. Materials may use a model's textures directly,
 * so a texture's id passes to its successor among the files of `newer`. Without one, the texture
 * stays in the workspace. */
void import_retire(Task *task, const Asset *old, const ImportedModel *newer);
