/* ply_write.h: a model as one binary mesh, with its materials' colours in its vertices. */
#pragma once

#include "formats/export_job.h"

bool ply_write(ExportJob *job, Error *error);
