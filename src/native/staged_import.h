/* staged_import.h: imports a workspace's model as it will be once the staged changes are made. */
#pragma once

#include "formats/import.h"
#include "native/fs/staging.h"

/* `name`, the paths in an ImportHost's `hints`, and the files that `out` names are all relative to
 * the workspace. Nothing outside it is read, and a texture or MTL that is not near the model is
 * looked for in all of it. */
bool staged_import(const Staging *staging, const char *name, Bytes hints, ImportedModel *out,
                   Error *error);
