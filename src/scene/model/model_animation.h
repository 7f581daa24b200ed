/* model_animation.h: a model's rigs and clips, with its nodes' ids in place of their indices. */
#pragma once

#include "scene/model/model_install.h"

/* Once every node is installed. What it makes lies in the installation's arena. */
void model_install_animation(Scene *scene, Id id, const Model *model, InstalledModel *installed);
