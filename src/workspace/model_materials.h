/* model_materials.h: a model's own materials, which lie under the user's edited versions. */
#pragma once

#include "scene/record.h"
#include "workspace/workspace.h"

/* The material with this id as a loaded model has it. False if none does. */
bool model_materials_find(Workspace *workspace, Id id, Record *record);

/* Call it after writing `records`. Where one has removed an edited material, or brought back an
 * older copy of a model's own, the world gets what the model has now, as it would on opening. */
void model_materials_uncover(Workspace *workspace, const RecordList *records);
