/* conflict_list.h: the open conflicts, in the words that the user is asked them in. */
#pragma once

#include "edit/command/command.h"

/* What the user calls its entity. */
const char *conflict_name(const Scene *scene, const Conflicts *conflicts, size_t index);
