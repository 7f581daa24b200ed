/* threemf_write.h: each mesh as an object, in millimetres with +Z up, and each node that has one as
 * an item of the build. */
#pragma once

#include "formats/export_job.h"

bool threemf_write(ExportJob *job, Error *error);
