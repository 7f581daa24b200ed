/* outlines.h: asks the host for the letters of the scene's 3D texts. */
#pragma once

#include "workspace/workspace.h"

/* Starts a task for each text that is wanted. */
void outlines_ask(Workspace *workspace);
