/* step_warnings.h: effects of an edit that the user cannot see from where it was made. */
#pragma once

#include "scene/record.h"
#include "workspace/workspace.h"

/* `before` and `after` are the step's records, in like order. */
void step_warnings_send(Workspace *workspace, const RecordList *before, const RecordList *after);
