/* model_materials.h: a model's own materials, which lie under the user's edited versions. */
#pragma once

#include "scene/record.h"
#include "workspace/workspace.h"

/* The material with this id as a loaded model has it. False if none does. */
bool model_materials_find(Workspace *workspace, Id id, Record *record);

/* Call it after writing `records`. Where one has removed an edited material, or brought back an
 * older copy of a model's own, the world gets what the model has now, as it would on opening. */
void model_materials_uncover(Workspace *workspace, const RecordList *records);

/* Those of a loaded model's materials that the user has edited, as the model has them. The caller
 * frees the list. */
RecordList model_materials_list_edited(Workspace *workspace, const Asset *model);

/* Once the model has been replaced, brings its changes since `originals` into the fields that the
 * user had left alone. That is one undo step, if anything changes. */
void model_materials_follow(Workspace *workspace, const RecordList *originals);

/* Call it before a loaded model is replaced. Names the user's materials that have one of its images
 * which the `next` version's parts lack. */
void model_materials_warn_of_lost_images(Workspace *workspace, const Asset *model,
                                         const ModelParts *next);
