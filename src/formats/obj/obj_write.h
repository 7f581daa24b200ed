/* obj_write.h: a Model to an OBJ with an MTL and images beside it. */
#pragma once

#include "formats/export_job.h"

/* OBJ has no transforms or instances, so each node's mesh is written out where it stands. */
bool obj_write(ExportJob *job, Error *error);
