/* import_supersede.h: turns a model that was imported beside its old version into an update. */
#pragma once

#include "edit/command/command.h"

bool run_supersede(Call *call);
