/* loading.h: models and images are loaded when something that is in use refers to them. */
#pragma once

#include "workspace/catalog.h"
#include "workspace/workspace.h"

/* Loads what is wanted in the background, if no task that will do so is waiting. */
void loading_start(Workspace *workspace);

/* A phase: loads what is wanted and is not loaded, or whose files have changed. One that fails is
 * a warning, and leaves placeholders. */
void loading_load(Task *task);

/* Makes `imported`, which it takes over, the asset's content; brings its sidecar up to date; and
 * has its images decoded. An import that has just written the sidecar hands over the `known` parts
 * and any `picture` that it has decoded; otherwise both are NULL. */
void loading_adopt(Task *task, Asset *asset, ImportedModel *imported, ModelParts *known,
                   Pixels *picture);

/* For a phase: if a model's links are not known, reads the model for them, without loading it. It
 * writes no sidecar, and the model may have none. */
void links_learn_model(Task *task, Id model);
