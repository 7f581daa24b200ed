/* field_holders.h: whose field a command means: that of its targets, a material or the settings. */
#pragma once

#include "edit/command/command.h"
#include "edit/command/field_access.h"

/* Parses `text`, and finds the entities, all of which have that field. */
bool argument_field(Call *call, const char *text, FieldPath *path, EntityArray *holders);
