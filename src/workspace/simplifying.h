/* simplifying.h: has the host simplify the meshes that the scene is waiting for. */
#pragma once

#include "workspace/workspace.h"

void simplifying_ask(Workspace *workspace);
