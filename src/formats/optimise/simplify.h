/* simplify.h: fewer triangles for the same shape. They use the vertices that there were, so UVs,
 * colours, skin weights and morph targets all stay exact. Seams and open borders stay too. */
#pragma once

#include "assets/model.h"
#include "formats/encoders.h"

/* Gives the geometries new indices, in `arena`, until `ratio` of all their triangles are left, or
 * as few as keep them recognisable. Each counts as often as `uses` says, or once if that is NULL.
 * Returns the ratio that it reached. */
float simplify_geometries(Geometry *geometries, uint32_t count, const uint32_t *uses, float ratio,
                          const Encoders *encoders, Arena *arena);

/* The same for a model's geometries, which stay as they are. For each, it appends a 32-bit count
 * and then so many indices. */
void simplify_to_indices(const Model *model, float ratio, const Encoders *encoders, Buffer *out);

/* As that, with DETAIL_LEVEL_COUNT lists for each geometry; see detail_ladder.h. A level that would
 * not halve the one before is empty. */
void simplify_to_levels(const Model *model, const Encoders *encoders, Buffer *out);
