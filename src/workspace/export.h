/* export.h: the stage, or some of its objects, on their way to a model file. */
#pragma once

#include "edit/command/command.h"

/* The command `export`. It first loads any model or image that is still missing. */
bool run_export(Call *call);
