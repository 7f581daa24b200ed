/* import_supply.h: the part of importing that gives loaded models the side files that they lack. */
#pragma once

#include "workspace/import/import_arrivals.h"

/* Notes the copies for commit_apply; the next scan has those models loaded again. If such a model
 * was itself chosen again along with its files, it is not imported twice. */
void import_supply_missing_files(Task *task);
