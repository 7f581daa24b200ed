/* packed_maps.h: for an export, puts metal maps and opacity maps where glTF has them: in the
 * metal-rough map's blue, and in the colour map's alpha. */
#pragma once

#include "formats/export_job.h"
#include "formats/imported_model.h"

/* Points the job at a model that has neither. It borrows from the old one, and lives in `packed`,
 * which starts zeroed and which the caller frees. */
void packed_maps_prepare(ExportJob *job, ImportedModel *packed);
