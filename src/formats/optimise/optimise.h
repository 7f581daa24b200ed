/* optimise.h: a model made smaller for an export, as its options ask. Each pass takes a Model and
 * leaves one, so every format gains by them.
 *
 *     optimise_duplicates   equal images, materials, geometries and meshes become one
 *     optimise_geometry     vertices are welded, pruned, simplified and put in order
 *     optimise_clips        keys and tracks that change nothing go
 *     optimise_instances    repeats become instances: the last `job->instance_count` nodes
 *     optimise_images       textures are resized and encoded again
 *
 * The passes get a copy of the model whose lists they may change. What the lists' items point to is
 * still the caller's. Rounding numbers is left to the glTF writer, which has the types for it. */
#pragma once

#include "formats/export_job.h"

/* Points the job at the smaller model, which is in its arena. */
void optimise(ExportJob *job);

void optimise_duplicates(ExportJob *job, Model *model);
void optimise_geometry(ExportJob *job, Model *model);
void optimise_clips(ExportJob *job, Model *model);
void optimise_images(ExportJob *job, Model *model);
void optimise_instances(ExportJob *job, Model *model);

/* How often the main scene shows each geometry. The list is in `arena`. */
uint32_t *count_geometry_uses(const Model *model, Arena *arena);
